// PMIx, by which Open MPI learns its place in the job and its peers' addresses. These functions
// take the place of the PMIx library's, whose server would need sockets, files and threads.
#include <pmix.h>

#include <cstring>

#include "preload/real_rank.hpp"

namespace weft::mpi {
namespace {

using Infos = std::span<const pmix_info_t>;

RealRank& self() { return *RealRank::get(); }

// A value is kept as its type and then its bytes. Open MPI puts only these, and numbers.
std::string encode(const pmix_value_t& value) {
  const std::string type{reinterpret_cast<const char*>(&value.type), sizeof value.type};
  if (value.type == PMIX_STRING)
    return type + (value.data.string == nullptr ? "" : value.data.string);
  if (value.type == PMIX_BYTE_OBJECT)
    return type + std::string{value.data.bo.bytes, value.data.bo.size};
  return type + std::string{reinterpret_cast<const char*>(&value.data), sizeof value.data.uint64};
}

// The caller frees what it holds.
void decode(const std::string& text, pmix_value_t& value) {
  std::memcpy(&value.type, text.data(), sizeof value.type);
  const std::string bytes = text.substr(sizeof value.type);
  if (value.type == PMIX_STRING) {
    value.data.string = strdup(bytes.c_str());
  } else if (value.type == PMIX_BYTE_OBJECT) {
    value.data.bo = {static_cast<char*>(std::malloc(bytes.size())), bytes.size()};
    std::ranges::copy(bytes, value.data.bo.bytes);
  } else {
    std::memcpy(&value.data, bytes.data(), bytes.size());
  }
}

// Each rank is alone on its node, which keeps Open MPI from shared memory.
std::optional<std::string> fact_of_job(std::string_view key) {
  const auto size = static_cast<std::uint32_t>(self().job.size);
  std::string own_rank = std::to_string(self().job.rank);
  if (key == PMIX_LOCAL_RANK || key == PMIX_NODE_RANK) return encode({PMIX_UINT16, {.uint16 = 0}});
  if (key == PMIX_LOCAL_SIZE) return encode({PMIX_UINT32, {.uint32 = 1}});
  if (key == PMIX_LOCAL_PEERS) return encode({PMIX_STRING, {.string = own_rank.data()}});
  if (key == PMIX_APPNUM) return encode({PMIX_UINT32, {.uint32 = 0}});
  if (key == PMIX_JOB_SIZE || key == PMIX_UNIV_SIZE || key == PMIX_MAX_PROCS ||
      key == PMIX_NUM_NODES) {
    return encode({PMIX_UINT32, {.uint32 = size}});
  }
  return std::nullopt;
}

std::string key_of(pmix_rank_t rank, const char* key) { return std::to_string(rank) + " " + key; }

std::string note_of(pmix_rank_t rank, const char* key) {
  return key_of(self().job.rank, key_of(rank, key).c_str());
}

const pmix_info_t* directive(Infos infos, std::string_view key) {
  const auto found = std::ranges::find_if(infos, [&](auto& info) { return info.key == key; });
  return found == infos.end() ? nullptr : &*found;
}

pmix_status_t fence_of(std::span<const pmix_proc_t> processes) {
  std::vector<int> ranks;
  for (const pmix_proc_t& process : processes) ranks.push_back(static_cast<int>(process.rank));
  if (std::ranges::count(processes, PMIX_RANK_WILDCARD, &pmix_proc_t::rank) > 0) ranks.clear();
  self().fence(ranks);
  return PMIX_SUCCESS;
}

void name_process(pmix_proc_t& process, int rank) {
  std::strcpy(process.nspace, kStoreName);
  process.rank = rank;
}

}  // namespace

extern "C" {

WEFT_EXPORT pmix_status_t PMIx_Init(pmix_proc_t* process, pmix_info_t* /*infos*/,
                                    size_t /*count*/) {
  if (process != nullptr) name_process(*process, self().job.rank);
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Finalize(const pmix_info_t* /*infos*/, size_t /*count*/) {
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Abort(int code, const char* /*message*/, pmix_proc_t* /*processes*/,
                                     size_t /*count*/) {
  self().abort_for_error(code);
}

WEFT_EXPORT pmix_status_t PMIx_Put(pmix_scope_t /*scope*/, const char* key, pmix_value_t* value) {
  self().put_key(key_of(self().job.rank, key), encode(*value));
  return PMIX_SUCCESS;
}

// This rank's own note about a process, which no other rank reads.
WEFT_EXPORT pmix_status_t PMIx_Store_internal(const pmix_proc_t* process, const char* key,
                                              pmix_value_t* value) {
  self().put_key(note_of(process->rank, key), encode(*value));
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Commit() { return PMIX_SUCCESS; }

WEFT_EXPORT pmix_status_t PMIx_Get(const pmix_proc_t* process, const char* key,
                                   const pmix_info_t* /*infos*/, size_t /*count*/,
                                   pmix_value_t** value) {
  std::optional<std::string> found = fact_of_job(key);
  if (!found) found = self().get_key(key_of(process->rank, key));
  if (!found) found = self().get_key(note_of(process->rank, key));
  if (!found) return PMIX_ERR_NOT_FOUND;
  *value = static_cast<pmix_value_t*>(std::calloc(1, sizeof(pmix_value_t)));
  decode(*found, **value);
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Fence(const pmix_proc_t* processes, size_t count,
                                     const pmix_info_t* /*infos*/, size_t /*info_count*/) {
  return fence_of({processes, count});
}

WEFT_EXPORT pmix_status_t PMIx_Fence_nb(const pmix_proc_t* processes, size_t count,
                                        const pmix_info_t* /*infos*/, size_t /*info_count*/,
                                        pmix_op_cbfunc_t on_end, void* context) {
  on_end(fence_of({processes, count}), context);
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Connect(const pmix_proc_t* processes, size_t count,
                                       const pmix_info_t* /*infos*/, size_t /*info_count*/) {
  return fence_of({processes, count});
}

// Directives come in the same list as the names, and have keys that begin "pmix".
WEFT_EXPORT pmix_status_t PMIx_Publish(const pmix_info_t* infos, size_t count) {
  const pmix_info_t* persistence = directive({infos, count}, PMIX_PERSISTENCE);
  const bool read_once =
      persistence != nullptr && persistence->value.data.persist == PMIX_PERSIST_FIRST_READ;
  for (const pmix_info_t& info : Infos{infos, count}) {
    if (std::string_view{info.key}.starts_with("pmix.")) continue;
    self().publish(info.key, encode(info.value), read_once);
  }
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Lookup(pmix_pdata_t* names, size_t count, const pmix_info_t* infos,
                                      size_t info_count) {
  for (pmix_pdata_t& name : std::span{names, count}) {
    const auto found =
        self().look_up(name.key, directive({infos, info_count}, PMIX_WAIT) != nullptr);
    if (!found) return PMIX_ERR_NOT_FOUND;
    name_process(name.proc, 0);
    decode(*found, name.value);
  }
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Unpublish(char** names, const pmix_info_t* /*infos*/,
                                         size_t /*count*/) {
  for (; names != nullptr && *names != nullptr; ++names) {
    if (!self().unpublish(*names)) return PMIX_ERR_NOT_FOUND;
  }
  return PMIX_SUCCESS;
}

// No event ever comes, since a rank's failure ends the job.

WEFT_EXPORT pmix_status_t PMIx_Register_event_handler(pmix_status_t* /*codes*/, size_t /*count*/,
                                                      pmix_info_t* /*infos*/, size_t /*info_count*/,
                                                      pmix_notification_fn_t /*handler*/,
                                                      pmix_hdlr_reg_cbfunc_t on_end,
                                                      void* context) {
  if (on_end != nullptr) on_end(PMIX_SUCCESS, 0, context);
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Deregister_event_handler(size_t /*handler*/, pmix_op_cbfunc_t on_end,
                                                        void* context) {
  if (on_end != nullptr) on_end(PMIX_SUCCESS, context);
  return PMIX_SUCCESS;
}

}  // extern "C"
}  // namespace weft::mpi
