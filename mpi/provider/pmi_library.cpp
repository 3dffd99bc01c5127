// PMI-1 as Open MPI calls it, in a library. Each function returns 0 if it succeeds.
#include <cstdio>

#include "preload/real_rank.hpp"

namespace weft::mpi {
namespace {

constexpr int kPmiFailure = -1;

RealRank& self() { return *RealRank::get(); }

int give(int* result, int value) {
  *result = value;
  return 0;
}

int give(char* result, int length, const std::string& text) {
  return std::snprintf(result, length, "%s", text.c_str()) < length ? 0 : kPmiFailure;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// A process that a rank has started inherits the rank's settings, but is no rank.
int PMI_Init(int* spawned) { return RealRank::get() == nullptr ? kPmiFailure : give(spawned, 0); }
int PMI_Initialized(int* initialized) { return give(initialized, RealRank::get() != nullptr); }
int PMI_Finalize() { return 0; }
int PMI_Abort(int code, const char* /*message*/) { self().abort_for_error(code); }

int PMI_Get_rank(int* rank) { return give(rank, self().job.rank); }
int PMI_Get_size(int* size) { return give(size, self().job.size); }
int PMI_Get_universe_size(int* size) { return give(size, self().job.size); }
int PMI_Get_appnum(int* number) { return give(number, 0); }

// A clique is the ranks of one node. Being alone in its own keeps Open MPI from shared memory.
int PMI_Get_clique_size(int* size) { return give(size, 1); }
int PMI_Get_clique_ranks(int* ranks, int /*length*/) { return give(ranks, self().job.rank); }

int PMI_KVS_Get_my_name(char* name, int length) { return give(name, length, kStoreName); }
int PMI_KVS_Get_name_length_max(int* length) { return give(length, kLongestName); }
int PMI_KVS_Get_key_length_max(int* length) { return give(length, kLongestName); }
int PMI_KVS_Get_value_length_max(int* length) { return give(length, kLongestValue); }

int PMI_KVS_Put(const char* /*store*/, const char* key, const char* value) {
  self().put_key(key, value);
  return 0;
}

int PMI_KVS_Commit(const char* /*store*/) { return 0; }

int PMI_Barrier() {
  self().fence();
  return 0;
}

int PMI_KVS_Get(const char* /*store*/, const char* key, char* value, int length) {
  const std::optional<std::string> found = self().get_key(key);
  return found ? give(value, length, *found) : kPmiFailure;
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace weft::mpi
