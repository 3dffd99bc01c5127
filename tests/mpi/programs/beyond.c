/* What a real MPI has beyond the built-in subset. It needs one spare node. */
#include "expect.h"

static char* own_path;

static int right(void) { return (rank + 1) % size; }
static int left(void) { return (rank + size - 1) % size; }

static void datatype_with_gaps(void) {
  int grid[300][2], column[300];
  MPI_Datatype type;
  for (int row = 0; row < 300; ++row) grid[row][0] = -1, grid[row][1] = 1000 * rank + row;
  MPI_Type_vector(300, 1, 2, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPI_Sendrecv(&grid[0][1], 1, type, right(), 0, column, 300, MPI_INT, left(), 0, WORLD,
               MPI_STATUS_IGNORE);
  EXPECT(column[299], 1000 * left() + 299);
  MPI_Type_free(&type);
}

/* A later receive for the same message must not take it. */
static void matched_probe(void) {
  const int sent[2] = {1, 2};
  int first, second;
  MPI_Message message;
  for (int i = 0; i < 2; ++i) MPI_Send(&sent[i], 1, MPI_INT, right(), 3, WORLD);
  MPI_Mprobe(MPI_ANY_SOURCE, 3, WORLD, &message, MPI_STATUS_IGNORE);
  MPI_Recv(&second, 1, MPI_INT, left(), 3, WORLD, MPI_STATUS_IGNORE);
  MPI_Mrecv(&first, 1, MPI_INT, &message, MPI_STATUS_IGNORE);
  EXPECT(first, 1);
  EXPECT(second, 2);
}

static void cancelled_send_still_arrives(void) {
  int got, cancelled;
  MPI_Request request;
  MPI_Status status;
  MPI_Issend(&rank, 1, MPI_INT, right(), 4, WORLD, &request);
  MPI_Cancel(&request);
  MPI_Recv(&got, 1, MPI_INT, left(), 4, WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&request, &status);
  MPI_Test_cancelled(&status, &cancelled);
  EXPECT(cancelled, 0);
}

static void nonblocking_collective(void) {
  int sum, done = 0;
  MPI_Request request;
  MPI_Iallreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, WORLD, &request);
  while (!done) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  EXPECT(sum, size * (size - 1) / 2);
}

/* Rank 0 spins on its own window, until every other rank has added to it. */
static void window(void) {
  const int one = 1;
  int count = 0, seen = 0;
  MPI_Win shared;
  MPI_Win_create(&count, sizeof count, sizeof count, MPI_INFO_NULL, WORLD, &shared);
  do {
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, shared);
    MPI_Fetch_and_op(&one, &seen, MPI_INT, 0, 0, rank == 0 ? MPI_NO_OP : MPI_SUM, shared);
    MPI_Win_unlock(0, shared);
  } while (rank == 0 && seen < size - 1);
  MPI_Win_free(&shared);
  EXPECT(count, rank == 0 ? size - 1 : 0);
}

static void file(void) {
  int all[kMostRanks];
  MPI_File shared;
  MPI_Request request;
  MPI_File_open(WORLD, "ranks.bin", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &shared);
  MPI_File_iwrite_at_all(shared, rank * sizeof rank, &rank, 1, MPI_INT, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Barrier(WORLD);
  MPI_File_read_at_all(shared, 0, all, size, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&shared);
  EXPECT(all[size - 1], size - 1);
}

static void spawn(void) {
  char* words[] = {"child", NULL};
  char name[MPI_MAX_PROCESSOR_NAME];
  MPI_Comm child;
  MPI_Comm_spawn(own_path, words, 1, MPI_INFO_NULL, 0, WORLD, &child, MPI_ERRCODES_IGNORE);
  MPI_Bcast(name, sizeof name, MPI_CHAR, 0, child);
  MPI_Comm_disconnect(&child);
  EXPECT(atoi(name + strlen("node")), size);
}

static int answer_parents(void) {
  char name[MPI_MAX_PROCESSOR_NAME] = "";
  int length;
  MPI_Comm parents;
  MPI_Init(NULL, NULL);
  MPI_Comm_get_parent(&parents);
  MPI_Get_processor_name(name, &length);
  MPI_Bcast(name, sizeof name, MPI_CHAR, MPI_ROOT, parents);
  MPI_Comm_disconnect(&parents);
  return MPI_Finalize();
}

int main(int argc, char** argv) {
  void (*const tests[])(void) = {datatype_with_gaps,
                                 matched_probe,
                                 cancelled_send_still_arrives,
                                 nonblocking_collective,
                                 window,
                                 file,
                                 spawn,
                                 NULL};
  own_path = argv[0];
  return argc > 1 ? answer_parents() : run_tests(2, tests);
}
