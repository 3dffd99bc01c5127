/* Reductions, their operations and the datatypes. */
#include <complex.h>
#include <stdbool.h>
#include <stdint.h>

#include "expect.h"

#ifdef MPICH /* Debian 12's compares unsigned numbers as if they were signed. */
#define FIVE_WINS(over) 1
#else
#define FIVE_WINS(over) ((over) < 5)
#endif

/* A wrong width spoils the third element, and a wrong sign the maximum. */
#define CHECK_NUMBER(T, handle)                                                        \
  do {                                                                                 \
    T earlier[] = {(T)-2, 3, 9}, sum[] = {5, 4, 7}, most[] = {5, 4, 7};                \
    int bytes;                                                                         \
    MPI_Type_size(handle, &bytes);                                                     \
    MPI_Reduce_local(earlier, sum, 2, handle, MPI_SUM);                                \
    MPI_Reduce_local(earlier, most, 2, handle, MPI_MAX);                               \
    expect(#handle, "its size", bytes, sizeof(T));                                     \
    expect(#handle, "the sum", (long long)(100 * sum[0] + 10 * sum[1] + sum[2]), 377); \
    expect(#handle, "the maximum", (most[0] == 5) == FIVE_WINS(earlier[0]), 1);        \
  } while (0)

#define CHECK_PAIR(T, handle)                                                       \
  do {                                                                              \
    const int half = rank / 2;                                                      \
    struct {                                                                        \
      T value;                                                                      \
      int index;                                                                    \
    } own[] = {{half, rank}, {-(rank % 2), rank}}, most[2], least[2];               \
    MPI_Allreduce(own, most, 2, handle, MPI_MAXLOC, WORLD);                         \
    MPI_Allreduce(own, least, 2, handle, MPI_MINLOC, WORLD);                        \
    expect(#handle, "the first maximum's rank", most[0].index, (size - 1) / 2 * 2); \
    expect(#handle, "the first minimum's rank", least[1].index, size > 1);          \
  } while (0)

static void datatypes(void) {
  if (rank > 0) return;
  CHECK_NUMBER(signed char, MPI_SIGNED_CHAR);
  CHECK_NUMBER(unsigned char, MPI_UNSIGNED_CHAR);
  CHECK_NUMBER(short, MPI_SHORT);
  CHECK_NUMBER(unsigned short, MPI_UNSIGNED_SHORT);
  CHECK_NUMBER(int, MPI_INT);
  CHECK_NUMBER(unsigned, MPI_UNSIGNED);
  CHECK_NUMBER(long, MPI_LONG);
  CHECK_NUMBER(unsigned long, MPI_UNSIGNED_LONG);
  CHECK_NUMBER(long long, MPI_LONG_LONG);
  CHECK_NUMBER(unsigned long long, MPI_UNSIGNED_LONG_LONG);
  CHECK_NUMBER(int8_t, MPI_INT8_T);
  CHECK_NUMBER(uint8_t, MPI_UINT8_T);
  CHECK_NUMBER(int16_t, MPI_INT16_T);
  CHECK_NUMBER(uint16_t, MPI_UINT16_T);
  CHECK_NUMBER(int32_t, MPI_INT32_T);
  CHECK_NUMBER(uint32_t, MPI_UINT32_T);
  CHECK_NUMBER(int64_t, MPI_INT64_T);
  CHECK_NUMBER(uint64_t, MPI_UINT64_T);
  CHECK_NUMBER(MPI_Aint, MPI_AINT);
  CHECK_NUMBER(float, MPI_FLOAT);
  CHECK_NUMBER(double, MPI_DOUBLE);
  CHECK_NUMBER(long double, MPI_LONG_DOUBLE);

  const double complex factor = 1 + 2 * I;
  double complex product = 3 + 4 * I;
  MPI_Reduce_local(&factor, &product, 1, MPI_C_DOUBLE_COMPLEX, MPI_PROD);
  EXPECT(product == -5 + 10 * I, 1);
  const bool yes = true;
  bool either = true;
  MPI_Reduce_local(&yes, &either, 1, MPI_C_BOOL, MPI_LXOR);
  EXPECT(either, 0);
}

static void operations(void) {
  const MPI_Op ops[] = {MPI_MAX, MPI_MIN,  MPI_SUM,  MPI_PROD, MPI_LAND,
                        MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR,  MPI_BXOR};
  const int wanted[][2] = {{12, 5}, {10, 0}, {22, 5}, {120, 0}, {1, 0},
                           {1, 1},  {0, 1},  {8, 0},  {14, 5},  {6, 5}};
  for (int i = 0; rank == 0 && i < 10; ++i) {
    int earlier[] = {12, 0}, later[] = {10, 5};
    MPI_Reduce_local(earlier, later, 2, MPI_INT, ops[i]);
    EXPECT(later[0], wanted[i][0]);
    EXPECT(later[1], wanted[i][1]);
  }
}

static void ties_go_to_the_lowest_rank(void) {
  CHECK_PAIR(short, MPI_SHORT_INT);
  CHECK_PAIR(int, MPI_2INT);
  CHECK_PAIR(long, MPI_LONG_INT);
  CHECK_PAIR(float, MPI_FLOAT_INT);
  CHECK_PAIR(double, MPI_DOUBLE_INT);
  CHECK_PAIR(long double, MPI_LONG_DOUBLE_INT);
}

/* A pair is hexadecimal digits and their scale, and they are joined end to end. */
static void join(void* earlier, void* later, int* count, MPI_Datatype* type) {
  const uint64_t* a = earlier;
  uint64_t* b = later;
  (void)type;
  for (int i = 0; i < 2 * *count; i += 2) {
    b[i] += a[i] * b[i + 1];
    b[i + 1] *= a[i + 1];
  }
}

static uint64_t digits_below(int end) {
  return end == 0 ? 0 : digits_below(end - 1) * 16 + end - 1;
}

static void an_operation_need_not_commute(void) {
  MPI_Datatype pair;
  MPI_Op op;
  MPI_Type_contiguous(2, MPI_UINT64_T, &pair);
  MPI_Type_commit(&pair);
  MPI_Op_create(join, 0, &op);
  for (int form = 0; form < 8; ++form) {
    const int kind = form / 2, root = size / 2;
    const int in_place = form % 2 == 1 && (kind > 0 || rank == root);
    uint64_t own[] = {0, 1, rank, 16}, result[4] = {0};
    if (in_place) memcpy(result, own, sizeof own);
    const void* from = in_place ? MPI_IN_PLACE : own;
    if (kind == 0) MPI_Reduce(from, rank == root ? result : NULL, 2, pair, op, root, WORLD);
    if (kind == 1) MPI_Allreduce(from, result, 2, pair, op, WORLD);
    if (kind == 2) MPI_Scan(from, result, 2, pair, op, WORLD);
    if (kind == 3) MPI_Exscan(from, result, 2, pair, op, WORLD);
    if ((kind == 0 && rank != root) || (kind == 3 && rank == 0)) continue;
    EXPECT(result[2], digits_below(kind < 2 ? size : kind == 2 ? rank + 1 : rank));
  }
  MPI_Op_free(&op);
  MPI_Type_free(&pair);
  EXPECT(op == MPI_OP_NULL && pair == MPI_DATATYPE_NULL, 1);
}

static void long_and_empty_vectors(void) {
  static double values[300];
  int right = 0;
  for (int i = 0; i < 300; ++i) values[i] = i + rank;
  MPI_Allreduce(MPI_IN_PLACE, values, 0, MPI_DOUBLE, MPI_SUM, WORLD);
  MPI_Allreduce(MPI_IN_PLACE, values, 300, MPI_DOUBLE, MPI_SUM, WORLD);
  const int sum_of_ranks = size * (size - 1) / 2;
  for (int i = 0; i < 300; ++i) right += values[i] == i * size + sum_of_ranks;
  EXPECT(right, 300);
}

static void results_are_scattered(void) {
  int values[2 * kMostRanks], own[2] = {-1, -1}, counts[kMostRanks];
  for (int i = 0; i < 2 * size; ++i) values[i] = i;
  for (int i = 0; i < size; ++i) counts[i] = i % 2;
  MPI_Reduce_scatter(values, own, counts, MPI_INT, MPI_SUM, WORLD);
  EXPECT(own[0], rank % 2 == 1 ? rank / 2 * size : -1);
  MPI_Reduce_scatter_block(MPI_IN_PLACE, values, 2, MPI_INT, MPI_SUM, WORLD);
  EXPECT(values[1], (2 * rank + 1) * size);
}

/* These are long enough to be split, and a pair is shorter on the wire than in memory. */
static void long_vectors_are_split_between_elements(void) {
  enum { kCount = 101 };
  struct {
    double value;
    int index;
  } own[kCount], most[kCount];
  uint64_t digits[kCount][2], joined[kCount][2];
  int counts[kMostRanks] = {0}, right = 0;
  MPI_Datatype pair;
  MPI_Op op;
  MPI_Type_contiguous(2, MPI_UINT64_T, &pair);
  MPI_Type_commit(&pair);
  MPI_Op_create(join, 0, &op);
  for (int i = 0; i < kCount; ++i) {
    own[i].value = i % size == rank ? i : -1;
    own[i].index = rank;
    digits[i][0] = rank;
    digits[i][1] = 16;
  }
  MPI_Allreduce(own, most, kCount, MPI_DOUBLE_INT, MPI_MAXLOC, WORLD);
  MPI_Allreduce(digits, joined, kCount, pair, op, WORLD);
  for (int i = 0; i < kCount; ++i) {
    right += most[i].value == i && most[i].index == i % size && joined[i][0] == digits_below(size);
  }
  EXPECT(right, kCount);

  counts[0] = 30;
  counts[size - 1] += kCount - 30;
  MPI_Reduce_scatter(own, most, counts, MPI_DOUBLE_INT, MPI_MAXLOC, WORLD);
  for (int i = 0; i < counts[rank]; ++i) EXPECT(most[i].index, (rank == 0 ? i : 30 + i) % size);
  MPI_Op_free(&op);
  MPI_Type_free(&pair);
}

int main(void) {
  void (*const tests[])(void) = {datatypes,
                                 operations,
                                 ties_go_to_the_lowest_rank,
                                 an_operation_need_not_commute,
                                 long_and_empty_vectors,
                                 results_are_scattered,
                                 long_vectors_are_split_between_elements,
                                 NULL};
  return run_tests(1, tests);
}
