// A dependency-graph scheduler after Daresbury's Sched3. One node hands out each job once those
// that it depends on have finished. A job that spawns does not wait for its children, as Sched3's
// did: it names a routine to finish it, so children may spawn too, and one worker is enough.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "weft/host_driver/node.hpp"

namespace weft::taskgraph {

struct Call {
  std::int64_t routine = 0;
  std::int64_t first = 0;  // two arguments
  std::int64_t last = 0;
};

// A job's value, or else its children and the call that will be given their values.
struct Result {
  double value = 0;
  std::vector<Call> spawned{};
  Call then{};
};

// `inputs` are the values of the jobs that this one depends on, in order.
using Routine = std::function<Result(Node&, const Call&, const std::vector<double>& inputs)>;

// Runs the jobs that node 0 sends, until its graph has finished.
void work(Node& node, const std::map<std::int64_t, Routine>& routines);

class Graph {
 public:
  using Job = std::size_t;

  // A job can depend only on earlier ones, so there is no cycle.
  Job add(Call call, const std::vector<Job>& after = {});

  // On node 0, while all the others work().
  void run(Node& node);

  double value(Job job) const { return jobs_.at(job).value; }
  std::size_t size() const { return jobs_.size(); }

 private:
  struct Entry {
    Call call{};
    std::vector<Job> inputs{};
    std::size_t unfinished = 0;  // how many inputs are not ready
    std::vector<Job> dependants{};
    double value = 0;
  };

  void await(Job job, Call call, const std::vector<Job>& inputs);
  void dispatch(Node& node, NodeId worker, Job job);
  void on_result(Job job, const Result& result);

  std::vector<Entry> jobs_;
  std::deque<Job> ready_;
};

}  // namespace weft::taskgraph
