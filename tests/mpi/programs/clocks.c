/* usage: clocks [spin|work|glance|miss|doze]. With no word, it checks libc's clocks and sleeps
 * against MPI_Wtime. Otherwise rank 0 prints how many cycles the scene took. */
#include <poll.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "expect.h"

static const time_t kYear2000 = 946684800;

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)(now.tv_sec - (clock == CLOCK_REALTIME ? kYear2000 : 0)) + 1e-9 * now.tv_nsec;
}

static long milliseconds(double seconds) { return (long)(1000 * seconds + 0.5); }

static void sleeps(void) {
  const double start = MPI_Wtime();
  struct timespec time = {100, 0};
  struct timeval span = {0, 4000};
  if (rank == 1) {
    sleep(1000);
    usleep(200000);
    nanosleep(&time, NULL);
    poll(NULL, 0, 30);
    select(0, NULL, NULL, NULL, &span);
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_sec += 10;
    clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &time, NULL);
  }
  MPI_Barrier(WORLD);
  EXPECT(milliseconds(MPI_Wtime() - start), 1110234);
}

static void clocks(void) {
  const long now = milliseconds(MPI_Wtime());
  struct timeval day;
  struct rusage usage;
  gettimeofday(&day, NULL);
  getrusage(RUSAGE_SELF, &usage);
  EXPECT(milliseconds(seconds_on(CLOCK_MONOTONIC)), now);
  EXPECT(milliseconds(seconds_on(CLOCK_REALTIME)), now);
  EXPECT(milliseconds(seconds_on(CLOCK_PROCESS_CPUTIME_ID)), now);
  EXPECT(milliseconds((double)(day.tv_sec - kYear2000) + 1e-6 * day.tv_usec), now);
  EXPECT(milliseconds((double)clock() / CLOCKS_PER_SEC), now);
  EXPECT(usage.ru_utime.tv_sec, now / 1000);
  EXPECT(time(NULL) - kYear2000, now / 1000);
}

static void a_loop_on_the_clock_ends(void) {
  const double start = MPI_Wtime();
  const double end = seconds_on(CLOCK_MONOTONIC) + 0.002;
  while (seconds_on(CLOCK_MONOTONIC) < end) continue;
  MPI_Barrier(WORLD);
  EXPECT(milliseconds(MPI_Wtime() - start), 2);
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;

static void* signal_after_a_sleep(void* done) {
  usleep(20000);
  pthread_mutex_lock(&mutex);
  *(int*)done = 1;
  pthread_cond_signal(&condition);
  pthread_mutex_unlock(&mutex);
  return NULL;
}

/* The deadline is in the year 2000, which for the kernel is long past. */
static void another_thread_sleeps_in_real_time(void) {
  const double start = MPI_Wtime();
  const struct timespec deadline = {time(NULL) + 600, 0};
  pthread_t thread;
  int done = 0, error = 0;
  pthread_mutex_lock(&mutex);
  pthread_create(&thread, NULL, signal_after_a_sleep, &done);
  while (!done && error == 0) error = pthread_cond_timedwait(&condition, &mutex, &deadline);
  pthread_mutex_unlock(&mutex);
  pthread_join(thread, NULL);
  EXPECT(error, 0);
  EXPECT(milliseconds(MPI_Wtime() - start), 0);
}

static void play(const char* scene) {
  int word = 0, found = 0;
  MPI_Request request;
  if (strcmp(scene, "spin") == 0 && rank == 0) {
    MPI_Irecv(&word, 1, MPI_INT, 1, 0, WORLD, &request);
    while (!found) MPI_Test(&request, &found, MPI_STATUS_IGNORE);
  } else if (strcmp(scene, "spin") == 0) {
    usleep(100000);
    MPI_Send(&word, 1, MPI_INT, 0, 0, WORLD);
  }
  for (volatile int i = 0; strcmp(scene, "work") == 0 && i < 5000000; ++i) continue;
  for (int i = 0; strcmp(scene, "glance") == 0 && i < 2000; ++i) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &found, MPI_STATUS_IGNORE);
  }
  /* The message that is found at last was there all along. */
  if (strcmp(scene, "miss") == 0) {
    MPI_Send(&word, 1, MPI_INT, rank, 1, WORLD);
    for (int i = 0; i < 2000; ++i, MPI_Wtime())
      MPI_Iprobe(rank, 0, WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Iprobe(rank, 1, WORLD, &found, MPI_STATUS_IGNORE);
  }
  while (strcmp(scene, "doze") == 0) usleep(1);
}

int main(int argc, char** argv) {
  void (*const tests[])(void) = {sleeps, clocks, a_loop_on_the_clock_ends,
                                 another_thread_sleeps_in_real_time, NULL};
  if (argc == 1) return run_tests(2, tests);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  const double start = MPI_Wtime();
  play(argv[1]);
  if (rank == 0) printf("%.0f\n", (MPI_Wtime() - start) / MPI_Wtick());
  return MPI_Finalize();
}
