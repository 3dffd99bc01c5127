/* Several threads of each rank are in MPI at once, and each needs another to go on. */
#include <pthread.h>

#include "expect.h"

enum { kThreads = 3, kWords = 300, kLaps = 5 };

static MPI_Comm own[kThreads];
static int totals[kThreads];

/* Thread t of the last rank passes the token to thread t + 1 of rank 0. */
static void* pass_token(void* which) {
  const int thread = (int)((MPI_Comm*)which - own);
  const int next_thread = rank == size - 1 ? (thread + 1) % kThreads : thread;
  int token[kWords] = {0};
  for (int lap = 0; lap < kLaps; ++lap) {
    MPI_Datatype type;
    MPI_Status status;
    MPI_Type_contiguous(kWords, MPI_INT, &type);
    MPI_Type_commit(&type);
    if (lap + thread + rank > 0) {
      MPI_Probe(MPI_ANY_SOURCE, thread, WORLD, &status);
      MPI_Recv(token, 1, type, status.MPI_SOURCE, status.MPI_TAG, WORLD, &status);
    }
    ++token[kWords - 1];
    if (token[kWords - 1] < kLaps * kThreads * size) {
      MPI_Ssend(token, 1, type, (rank + 1) % size, next_thread, WORLD);
    }
    MPI_Type_free(&type);
  }
  MPI_Allreduce(&token[kWords - 1], &totals[thread], 1, MPI_INT, MPI_MAX, own[thread]);
  return NULL;
}

int main(void) {
  int level;
  pthread_t threads[kThreads];
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  EXPECT(level, MPI_THREAD_MULTIPLE);
  for (int i = 0; i < kThreads; ++i) MPI_Comm_dup(WORLD, &own[i]);
  for (int i = 0; i < kThreads; ++i) pthread_create(&threads[i], NULL, pass_token, &own[i]);
  for (int i = 0; i < kThreads; ++i) pthread_join(threads[i], NULL);
  EXPECT(totals[kThreads - 1], kLaps * kThreads * size);
  printf("%d finished with %d failures\n", rank, failures);
  return MPI_Finalize();
}
