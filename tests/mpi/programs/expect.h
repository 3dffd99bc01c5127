/* These programs use only standard MPI, and print every value that they check, so that their output
 * can be compared with another implementation's. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define EXPECT(actual, wanted) expect(__func__, #actual, (long long)(actual), (long long)(wanted))

enum { kMostRanks = 16 };
static int rank, size, failures;

static void expect(const char* test, const char* what, long long actual, long long wanted) {
  printf("%d %s: %s is %lld\n", rank, test, what, actual);
  if (actual == wanted) return;
  fprintf(stderr, "rank %d, %s: %s is %lld, not %lld\n", rank, test, what, actual, wanted);
  ++failures;
}

static inline int count_of(const MPI_Status* status, MPI_Datatype type) {
  int count;
  MPI_Get_count(status, type, &count);
  return count;
}

static inline int class_of(int code) {
  int its_class;
  MPI_Error_class(code, &its_class);
  return its_class;
}

/* The list ends with a null. */
static inline int run_tests(int fewest_ranks, void (*const* tests)(void)) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (size < fewest_ranks || size > kMostRanks) MPI_Abort(WORLD, 2);
  for (; *tests != NULL; ++tests) {
    (*tests)();
    MPI_Barrier(WORLD);
  }
  printf("%d finished with %d failures\n", rank, failures);
  MPI_Finalize();
  return failures != 0;
}
