/* usage: scenes NAME. Rank 1 does what the name says, while the others wait for it in a barrier.
 * Each rank first adds its process number to the file `pids`. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#ifndef WEFT_MPI
#define MPIX_Compute(cycles) usleep((cycles) / 40)
#endif

static const char* scene;
static int number[2];

static int is(const char* name) { return strcmp(scene, name) == 0; }

static void note_process(int id) {
  FILE* file = fopen("pids", "a");
  fprintf(file, "%d\n", id);
  fclose(file);
}

static void communicate(void* earlier, void* later, int* count, MPI_Datatype* type) {
  (void)earlier, (void)later, (void)count, (void)type;
  MPI_Barrier(MPI_COMM_SELF);
}

static void start_child(void) {
  const int child = fork();
  if (child == 0) _exit(pause());
  note_process(child);
}

static void keep_time(void) {
  const double start = MPI_Wtime();
  MPIX_Compute(40000000);
  printf("computed for %.3f s\n", MPI_Wtime() - start);
  while (MPI_Wtime() < start + 1.001) continue;
}

/* By the time that the message comes, its receiver is in MPI_Finalize. */
static void send_to_freed_receive(int rank) {
  MPI_Request request;
  if (rank == 0) {
    MPI_Irecv(number, 1, MPI_INT, 1, 0, WORLD, &request);
    MPI_Request_free(&request);
  } else {
    MPIX_Compute(1000);
    MPI_Ssend(number, 1, MPI_INT, 0, 0, WORLD);
  }
}

/* Rank 1 cancels a send that rank 0 has not asked for. If that fails, the message must arrive. */
static void cancel_send(int rank, int bytes, int synchronous) {
  static char message[1 << 16];
  MPI_Request request;
  MPI_Status status;
  int cancelled, found;
  message[bytes - 1] = (char)rank;
  if (rank == 1) {
    (synchronous ? MPI_Issend : MPI_Isend)(message, bytes, MPI_CHAR, 0, 0, WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &cancelled);
    message[bytes - 1] = 0;
  }
  MPI_Bcast(&cancelled, 1, MPI_INT, 1, WORLD);
  if (rank != 0) return;
  if (!cancelled) MPI_Recv(message, bytes, MPI_CHAR, 1, 0, WORLD, &status);
  MPI_Iprobe(1, 0, WORLD, &found, &status);
  if (found || message[bytes - 1] == cancelled) MPI_Abort(WORLD, 9);
  printf("%d bytes were %s\n", bytes, cancelled ? "cancelled" : "received");
}

#ifndef WEFT_MPI
static void crash_with_a_file_open(void) {
  MPI_File file;
  MPI_File_open(MPI_COMM_SELF, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  raise(SIGSEGV);
}
#endif

static void play(void) {
  MPI_Win window;
  MPI_Comm comm, stale;
  if (is("orphan")) start_child();
  if (is("crash") || is("orphan") || is("unseen")) raise(SIGSEGV);
#ifndef WEFT_MPI
  if (is("file")) crash_with_a_file_open();
#endif
  if (is("unmatched")) {
    MPI_Request requests[2];
    MPI_Issend(number, 1, MPI_INT, 2, 8, WORLD, &requests[0]);
    MPI_Irecv(number, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  if (is("abort")) MPI_Abort(WORLD, 42);
  if (is("abort256")) MPI_Abort(WORLD, 256);
  if (is("exit")) exit(0);
  if (is("deadlock")) MPI_Recv(number, 1, MPI_INT, 0, 7, WORLD, MPI_STATUS_IGNORE);
  if (is("unsupported")) MPI_Win_create(number, 4, 1, MPI_INFO_NULL, WORLD, &window);
  if (is("rank")) MPI_Send(number, 1, MPI_INT, -1, 0, WORLD);
  if (is("truncate")) MPI_Sendrecv(number, 2, MPI_INT, 1, 0, number, 1, MPI_INT, 1, 0, WORLD, NULL);
  if (is("huge")) MPI_Send(calloc(1, 1 << 20), 1 << 20, MPI_BYTE, 0, 0, WORLD);
  if (is("stale")) {
    MPI_Comm_dup(MPI_COMM_SELF, &comm);
    stale = comm;
    MPI_Comm_free(&comm);
    MPI_Barrier(stale);
  }
  for (int found = 0; is("poll") && !found;) MPI_Iprobe(0, 0, WORLD, &found, MPI_STATUS_IGNORE);
  if (is("clock")) keep_time();
  if (is("sleep")) pause();
  if (is("exec")) execlp("sleep", "sleep", "1000", (char*)NULL);
  if (is("hold")) kill(getppid(), SIGKILL), pause();
  /* More than there are numbers for. */
  for (int i = 0; is("copies") && i < 33000; ++i) {
    MPI_Comm_dup(MPI_COMM_SELF, &comm);
    MPI_Comm_free(&comm);
  }
}

int main(int argc, char** argv) {
  int rank;
  MPI_Op op;
  scene = argc > 1 ? argv[1] : "";
  note_process(getpid());
  if (is("early")) MPI_Barrier(WORLD);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  printf("rank %d has begun\n", rank);
  if (!is("unseen")) MPI_Barrier(WORLD);
  if (rank == 1) play();
  if (is("unseen")) pause();
  if (is("nested")) {
    MPI_Op_create(communicate, 1, &op);
    MPI_Allreduce(MPI_IN_PLACE, number, 1, MPI_INT, op, WORLD);
  }
  if (!is("skip") || rank != 1) MPI_Barrier(WORLD);
  if (is("freed")) send_to_freed_receive(rank);
  for (int i = 0; is("cancel") && i < 4; ++i) {
    cancel_send(rank, i % 2 ? 1 << 16 : 4, i / 2);
    MPI_Barrier(WORLD);
  }
  MPI_Finalize();
  if (is("late")) MPI_Barrier(WORLD);
  printf("rank %d has ended\n", rank);
  return is("status") && rank == 1 ? 5 : 0;
}
