#include "timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace weft::mpi {
namespace {

constexpr int kTimelineFormat = 1;

// An arrow belongs to the call that is open at its end. A send begins with its call, and a receive
// ends with its own, so the ends are put so many nanoseconds inside them.
constexpr std::int64_t kInset = 1;

}  // namespace

// No text here is the user's: the launcher keeps only a name's letters, digits and underscores.
void write_timeline(std::ostream& out, const Job& job, const CallRecord& record) {
  // Perfetto rounds to nanoseconds, and would drop a call that then overlapped the next.
  const auto nanoseconds = [&](Cycles cycles) {
    return std::llround(cycles.value * 1e9 / job.clock_hz);
  };
  const auto microseconds = [](std::int64_t nano) { return nano / 1e3; };
  out << fmt::format(R"({{"format":{},"displayTimeUnit":"ns","otherData":{{"clock_mhz":{},)"
                     R"("computing":"{}","cut_at_cycle":{}}},"traceEvents":[)",
                     kTimelineFormat, job.clock_hz / 1e6, job.node_speed ? "charged" : "free",
                     record.cut_at ? std::to_string(record.cut_at->value) : "null");
  // Perfetto keeps process 0 and thread 0 for a kernel's idle task.
  const char* separator = "\n";
  const auto write_event = [&](int rank, const std::string& fields) {
    out << fmt::format(R"({}{{"pid":{},"tid":{},{}}})", separator, rank + 1, rank + 1, fields);
    separator = ",\n";
  };

  int ranks = job.ranks;
  for (const CallRecord::Span& span : record.spans) ranks = std::max(ranks, span.rank + 1);
  for (int rank = 0; rank < ranks; ++rank) {
    const std::string name = fmt::format("{}rank {} (node {})", rank < job.ranks ? "" : "spawned ",
                                         rank, job.nodes[rank].value);
    for (const char* kind : {"process_name", "thread_name"}) {
      write_event(rank, fmt::format(R"("ph":"M","name":"{}","args":{{"name":"{}"}})", kind, name));
    }
  }
  for (const CallRecord::Span& span : record.spans) {
    const Profile::Times& times = span.total.times;
    const std::int64_t start = nanoseconds(span.start);
    const std::int64_t end = nanoseconds(span.start + sum_of(times));
    write_event(
        span.rank,
        fmt::format(R"("ph":"X","cat":"call","name":"{}","ts":{},"dur":{},"args":{{"calls":{},)"
                    R"("cycle":{},"computing":{},"sending":{},"receiving":{},"waiting":{}}})",
                    span.function, microseconds(start), microseconds(end - start), span.total.calls,
                    span.start.value, times.computing.value, times.sending.value,
                    times.receiving.value, times.waiting.value));
  }
  for (std::size_t id = 0; id < record.messages.size(); ++id) {
    const CallRecord::Message& message = record.messages[id];
    const std::string common =
        fmt::format(R"("cat":"message","name":"message","id":{},)"
                    R"("args":{{"source":{},"destination":{},"tag":{},"bytes":{}}})",
                    id + 1, message.source, message.destination,
                    message.tag ? std::to_string(*message.tag) : "null", message.bytes);
    write_event(message.source,
                fmt::format(R"("ph":"s","ts":{},{})",
                            microseconds(nanoseconds(message.sent) + kInset), common));
    if (!message.received) continue;
    write_event(message.destination,
                fmt::format(R"("ph":"f","bp":"e","ts":{},{})",
                            microseconds(nanoseconds(*message.received) - kInset), common));
  }
  out << "\n]}\n";
}

}  // namespace weft::mpi
