#include "preload/pmi_wire.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sstream>

namespace weft::mpi {
namespace {

constexpr int kLongestName = 256;  // of a key, or of the store
constexpr int kLongestValue = 1024;

struct Wire {
  RealRank* rank = nullptr;
  int mpis_end = -1;
  int own_end = -1;
};
constinit Wire wire;

// A request is a line of KEY=VALUE words, and so is its reply.
std::string reply_to(RealRank& rank, const std::string& line) {
  std::map<std::string, std::string> fields;
  std::istringstream words{line};
  for (std::string word; words >> word;) {
    fields[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  const std::string command = fields["cmd"];
  if (command == "init") return "response_to_init rc=0 pmi_version=1 pmi_subversion=1";
  if (command == "get_maxes") {
    const std::string name = std::to_string(kLongestName);
    return "maxes rc=0 kvsname_max=" + name + " keylen_max=" + name +
           " vallen_max=" + std::to_string(kLongestValue);
  }
  if (command == "get_appnum") return "appnum rc=0 appnum=0";
  if (command == "get_my_kvsname") return "my_kvsname rc=0 kvsname=weft";
  if (command == "get_universe_size") {
    return "universe_size rc=0 size=" + std::to_string(rank.job.size);
  }
  if (command == "put") {
    rank.put_key(fields["key"], fields["value"]);
    return "put_result rc=0";
  }
  if (command == "get" && fields["key"] == "PMI_process_mapping") {
    // One rank on each of so many nodes, which keeps MPICH from shared memory.
    return "get_result rc=0 value=(vector,(0," + std::to_string(rank.job.size) + ",1))";
  }
  if (command == "get") {
    const std::optional<std::string> value = rank.get_key(fields["key"]);
    return value ? "get_result rc=0 value=" + *value : "get_result rc=1 msg=unknown_key";
  }
  if (command == "barrier_in") {
    rank.fence(rank.world());
    return "barrier_out rc=0";
  }
  if (command == "publish_name") {
    rank.publish(fields["service"], fields["port"]);
    return "publish_result rc=0 info=ok";
  }
  if (command == "lookup_name") {
    const std::optional<std::string> port = rank.look_up(fields["service"]);
    return port ? "lookup_result rc=0 info=ok port=" + *port
                : "lookup_result rc=1 msg=unknown_name";
  }
  if (command == "unpublish_name") {
    return rank.unpublish(fields["service"]) ? "unpublish_result rc=0 info=ok"
                                             : "unpublish_result rc=1 msg=unknown_name";
  }
  if (command == "finalize") {
    wire.mpis_end = -1;  // MPICH now closes it, and a file may get its number
    return "finalize_ack rc=0";
  }
  if (command == "abort") rank.abort_for_error(std::atoi(fields["exitcode"].c_str()));
  rank.connection.abort(1, std::string{"called "} + rank.connection.function() +
                               ", which Weft's process manager does not support");
}

void answer_requests(RealRank& rank, std::string_view written) {
  static auto& unanswered = *new std::string;
  unanswered += written;
  for (std::size_t end = 0; (end = unanswered.find('\n')) != std::string::npos;) {
    dprintf(wire.own_end, "cmd=%s\n", reply_to(rank, unanswered.substr(0, end)).c_str());
    unanswered.erase(0, end + 1);
  }
}

}  // namespace

int serve_pmi_wire(RealRank& rank) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    rank.connection.abort(1, "cannot open a socket for PMI");
  }
  wire = {&rank, ends[0], ends[1]};
  return wire.mpis_end;
}

// A request is answered as it is written, since MPICH runs on into a crash after one to abort.
extern "C" WEFT_EXPORT ssize_t write(int file, const void* bytes, size_t count) {
  if (file < 0 || file != wire.mpis_end) {
    return WEFT_NEXT(write)(file, bytes, count);
  }
  answer_requests(*wire.rank, {static_cast<const char*>(bytes), count});
  return static_cast<ssize_t>(count);
}

}  // namespace weft::mpi
