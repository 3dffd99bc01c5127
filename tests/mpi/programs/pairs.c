/* A pair's padding is not its data: no call that moves a pair may send it or write over it. */
#include <stddef.h>

#include "expect.h"

typedef struct {
  short value;
  int index;
} Short; /* with its padding in the middle */

typedef struct {
  double value;
  int index;
} Double; /* at the end */

typedef struct {
  long double value;
  int index;
} LongDouble;

enum { kPairs = 2 * kMostRanks };

static MPI_Datatype pair;
static size_t value_bytes, index_offset, extent;
static union {
  LongDouble aligned;
  unsigned char bytes[kPairs * sizeof(LongDouble)];
} out, in;

static int is_padding(size_t at) {
  at %= extent;
  return at >= value_bytes && (at < index_offset || at >= index_offset + sizeof(int));
}

static int index_at(int i) {
  int index;
  memcpy(&index, &in.bytes[i * extent + index_offset], sizeof index);
  return index;
}

/* All values are 0, so MPI_MAXLOC gives the least index. Pair i has the index 100 * rank + i. */
static void prepare(void) {
  for (size_t at = 0; at < sizeof in.bytes; ++at) {
    out.bytes[at] = is_padding(at) ? 0x40 + rank : 0;
    in.bytes[at] = is_padding(at) ? 0x80 + rank : 0;
  }
  for (int i = 0; i < kPairs; ++i) {
    const int index = 100 * rank + i;
    memcpy(&out.bytes[i * extent + index_offset], &index, sizeof index);
    memcpy(&in.bytes[i * extent + index_offset], &index, sizeof index);
  }
}

/* Makes the call, after which pair `i` must have the index `wanted`. */
#define CHECK(call, i, wanted) (prepare(), call, check(#call, i, wanted))

static void check(const char* call, int i, int wanted) {
  int spoiled = 0;
  for (size_t at = 0; at < sizeof in.bytes; ++at) {
    spoiled += is_padding(at) && in.bytes[at] != 0x80 + rank;
  }
  expect(call, "spoiled padding", spoiled, 0);
  expect(call, "the index", index_at(i), wanted);
}

static void keep_earlier(void* earlier, void* later, int* count, MPI_Datatype* type) {
  (void)type;
  for (size_t at = 0; at < *count * extent; ++at) {
    if (!is_padding(at)) ((char*)later)[at] = ((char*)earlier)[at];
  }
}

static void messages(void) {
  const int next = (rank + 1) % size, last = (rank + size - 1) % size;
  MPI_Status status;
  MPI_Datatype two;
  CHECK(MPI_Sendrecv(&out, 2, pair, next, 0, &in, 3, pair, last, 0, WORLD, &status), 1,
        100 * last + 1);
  EXPECT(count_of(&status, pair), 2);
  EXPECT(count_of(&status, MPI_BYTE), 2 * (value_bytes + sizeof(int)));
  CHECK(MPI_Sendrecv_replace(&in, kPairs, pair, next, 0, last, 0, WORLD, &status), kPairs - 1,
        100 * last + kPairs - 1);
  MPI_Type_contiguous(2, pair, &two);
  MPI_Type_commit(&two);
  CHECK(MPI_Sendrecv(&out, 4, pair, next, 0, &in, 2, two, last, 0, WORLD, &status), 3,
        100 * last + 3);
  EXPECT(count_of(&status, two), 2);
  MPI_Type_free(&two);
}

static void collectives(void) {
  CHECK(MPI_Bcast(&in, 2, pair, 1, WORLD), 1, 101);
  CHECK(MPI_Gather(&out, 2, pair, &in, 2, pair, 0, WORLD), 3, rank == 0 ? 101 : 100 * rank + 3);
  CHECK(MPI_Allgather(&out, 2, pair, &in, 2, pair, WORLD), 3, 101);
  CHECK(MPI_Allgather(MPI_IN_PLACE, 0, pair, &in, 2, pair, WORLD), 3, 103);
  CHECK(MPI_Scatter(&out, 2, pair, &in, 2, pair, 1, WORLD), 1, 100 + 2 * rank + 1);
  CHECK(MPI_Alltoall(&out, 2, pair, &in, 2, pair, WORLD), 3, 100 + 2 * rank + 1);
}

static void reductions(void) {
  MPI_Op op;
  CHECK(MPI_Reduce(&out, &in, 2, pair, MPI_MAXLOC, 1, WORLD), 1, rank == 1 ? 1 : 100 * rank + 1);
  CHECK(MPI_Allreduce(&out, &in, 2, pair, MPI_MINLOC, WORLD), 1, 1);
  CHECK(MPI_Scan(&out, &in, 2, pair, MPI_MAXLOC, WORLD), 1, 1);
  CHECK(MPI_Exscan(&out, &in, 2, pair, MPI_MAXLOC, WORLD), 1, 1);
  CHECK(MPI_Reduce_scatter_block(&out, &in, 2, pair, MPI_MAXLOC, WORLD), 1, 2 * rank + 1);
  CHECK(MPI_Reduce_local(&out, &in.bytes[extent], 2, pair, MPI_MAXLOC), 2, 100 * rank + 1);
  MPI_Op_create(keep_earlier, 0, &op);
  CHECK(MPI_Allreduce(&out, &in, 2, pair, op, WORLD), 1, 1);
  MPI_Op_free(&op);
}

#define CHECK_ALL(Type, datatype)                                                      \
  (pair = (datatype), value_bytes = sizeof((Type){0, 0}.value), extent = sizeof(Type), \
   index_offset = offsetof(Type, index), messages(), collectives(), reductions())

static void every_layout(void) {
  CHECK_ALL(Short, MPI_SHORT_INT);
  CHECK_ALL(Double, MPI_DOUBLE_INT);
  CHECK_ALL(LongDouble, MPI_LONG_DOUBLE_INT);
}

int main(void) {
  void (*const tests[])(void) = {every_layout, NULL};
  return run_tests(2, tests);
}
