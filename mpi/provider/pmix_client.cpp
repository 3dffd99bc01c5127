// PMIx, by which Open MPI learns its place in the job and its peers' addresses. These functions
// take the place of the PMIx library's, whose server would need sockets, files and threads.
#include <pmix.h>

#include <cstdio>
#include <cstring>
#include <utility>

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

// PMIx calls a world a namespace. Its name holds its place among the job's ranks.
struct World {
  int first = 0;
  int size = 0;

  static World own() { return {self().job.first, self().job.size}; }
  static World named(const char* name) {
    World world;
    std::sscanf(name, "weft-%d-%d", &world.first, &world.size);
    return world;
  }
  void write_name(char* name) const { std::sprintf(name, "weft-%d-%d", first, size); }
};

std::string encode_number(int number) {
  return encode({PMIX_UINT32, {.uint32 = static_cast<std::uint32_t>(number)}});
}

// Each rank is alone on its node, which keeps Open MPI from shared memory.
std::optional<std::string> fact_of(World world, std::string_view key) {
  if (key == PMIX_LOCAL_RANK || key == PMIX_NODE_RANK) return encode({PMIX_UINT16, {.uint16 = 0}});
  if (key == PMIX_JOB_SIZE || key == PMIX_NUM_NODES) return encode_number(world.size);
  if (key == PMIX_UNIV_SIZE || key == PMIX_MAX_PROCS) return encode_number(self().job.nodes);
  if (world.first != self().job.first) return std::nullopt;
  std::string own_rank = std::to_string(self().job.rank);
  if (key == PMIX_LOCAL_PEERS) return encode({PMIX_STRING, {.string = own_rank.data()}});
  if (key == PMIX_LOCAL_SIZE) return encode_number(1);
  if (key == PMIX_APPNUM) return encode_number(self().job.program);
  return std::nullopt;
}

pmix_proc_t own_process() {
  pmix_proc_t process{.nspace = {}, .rank = static_cast<pmix_rank_t>(self().job.rank)};
  World::own().write_name(process.nspace);
  return process;
}

std::string key_of(const pmix_proc_t& process, const std::string& key) {
  return std::string{process.nspace} + " " + std::to_string(process.rank) + " " + key;
}

std::string note_of(const pmix_proc_t& process, const char* key) {
  return key_of(own_process(), key_of(process, key));
}

const pmix_info_t* directive(Infos infos, std::string_view key) {
  const auto found = std::ranges::find_if(infos, [&](auto& info) { return info.key == key; });
  return found == infos.end() ? nullptr : &*found;
}

pmix_status_t fence_of(std::span<const pmix_proc_t> processes) {
  std::vector<int> ranks;
  for (const pmix_proc_t& process : processes) {
    const World world = World::named(process.nspace);
    for (int rank = 0; rank < world.size; ++rank) {
      if (process.rank == PMIX_RANK_WILDCARD || std::cmp_equal(process.rank, rank)) {
        ranks.push_back(world.first + rank);
      }
    }
  }
  self().fence(processes.empty() ? self().world() : ranks);
  return PMIX_SUCCESS;
}

std::vector<std::string> texts_in(char** list) {
  std::vector<std::string> texts;
  for (; list != nullptr && *list != nullptr; ++list) texts.emplace_back(*list);
  return texts;
}

void notice_ignored(Infos directives) {
  for (const pmix_info_t& each : directives) {
    const std::string key = each.key;
    if (key == PMIX_WDIR || key == PMIX_PERSONALITY) continue;
    self().notice("a spawn's directive " + key +
                  " is ignored: its ranks have the next spare nodes");
  }
}

void put_program(Frame& call, const pmix_app_t& program) {
  const Infos directives{program.info, program.ninfo};
  notice_ignored(directives);
  const pmix_info_t* folder = directive(directives, PMIX_WDIR);
  std::vector<std::string> variables = texts_in(program.env);
  // Open MPI passes on settings that it has made for this world. The user's are in the job's.
  std::erase_if(variables, [](const std::string& text) { return text.starts_with("OMPI_MCA_"); });
  call.put(program.maxprocs).put_texts(texts_in(program.argv));
  call.put_text(folder == nullptr ? "" : folder->value.data.string).put_texts(variables);
}

}  // namespace

extern "C" {

WEFT_EXPORT pmix_status_t PMIx_Init(pmix_proc_t* process, pmix_info_t* /*infos*/,
                                    size_t /*count*/) {
  if (process != nullptr) *process = own_process();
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
  self().put_key(key_of(own_process(), key), encode(*value));
  return PMIX_SUCCESS;
}

// This rank's own note about a process, which no other rank reads.
WEFT_EXPORT pmix_status_t PMIx_Store_internal(const pmix_proc_t* process, const char* key,
                                              pmix_value_t* value) {
  self().put_key(note_of(*process, key), encode(*value));
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Commit() { return PMIX_SUCCESS; }

WEFT_EXPORT pmix_status_t PMIx_Get(const pmix_proc_t* process, const char* key,
                                   const pmix_info_t* /*infos*/, size_t /*count*/,
                                   pmix_value_t** value) {
  std::optional<std::string> found = fact_of(World::named(process->nspace), key);
  if (!found) found = self().get_key(key_of(*process, key));
  if (!found) found = self().get_key(note_of(*process, key));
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
    name.proc = own_process();
    decode(*found, name.value);
  }
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Unpublish(char** names, const pmix_info_t* /*infos*/,
                                         size_t /*count*/) {
  for (const std::string& name : texts_in(names)) {
    if (!self().unpublish(name)) return PMIX_ERR_NOT_FOUND;
  }
  return PMIX_SUCCESS;
}

WEFT_EXPORT pmix_status_t PMIx_Spawn(const pmix_info_t* infos, size_t info_count,
                                     const pmix_app_t* programs, size_t count, char* name) {
  notice_ignored({infos, info_count});
  World world;
  for (const pmix_app_t& program : std::span{programs, count}) world.size += program.maxprocs;
  Frame call = self().begin(Call::kSpawn).put(world.size);
  for (const pmix_app_t& program : std::span{programs, count}) put_program(call, program);
  world.first = self().ask(call).take<int>();
  world.write_name(name);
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
