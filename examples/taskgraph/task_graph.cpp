#include "task_graph.hpp"

#include <set>

namespace weft::taskgraph {
namespace {

constexpr NodeId kScheduler{0};

constexpr Tag kJob{1};      // a Call, and then its inputs
constexpr Tag kStop{2};     // empty
constexpr Tag kValue{3};    // a double
constexpr Tag kSpawned{4};  // the children's Calls, and then the one that finishes the job

Result result_of(const Message& message) {
  if (message.tag == kValue) return {message.as<double>()};
  Result result{.spawned = values_of<Call>(message.bytes)};
  result.then = result.spawned.back();
  result.spawned.pop_back();
  return result;
}

}  // namespace

void work(Node& node, const std::map<std::int64_t, Routine>& routines) {
  for (Message job; (job = node.receive(kScheduler)).tag != kStop;) {
    const ByteView bytes = job.bytes;
    const auto call = value_of<Call>(bytes.first(sizeof(Call)));
    Result result =
        routines.at(call.routine)(node, call, values_of<double>(bytes.subspan(sizeof(Call))));
    if (result.spawned.empty()) {
      node.send(kScheduler, kValue, bytes_of(result.value));
    } else {
      result.spawned.push_back(result.then);
      node.send(kScheduler, kSpawned, bytes_of(result.spawned));
    }
  }
}

Graph::Job Graph::add(Call call, const std::vector<Job>& after) {
  for (const Job input : after) {
    if (input >= size()) throw UsageError{"a job can depend only on those added before it"};
  }
  jobs_.emplace_back();
  await(size() - 1, call, after);
  return size() - 1;
}

void Graph::await(Job job, Call call, const std::vector<Job>& inputs) {
  jobs_[job].call = call;
  jobs_[job].inputs = inputs;
  jobs_[job].unfinished = inputs.size();
  for (const Job input : inputs) jobs_[input].dependants.push_back(job);
  if (inputs.empty()) ready_.push_back(job);
}

void Graph::run(Node& node) {
  std::set<NodeId> idle;
  for (NodeId worker{1}; worker.value < node.size(); ++worker.value) idle.insert(worker);
  std::map<NodeId, Job> running;
  while (!ready_.empty() || !running.empty()) {
    for (; !ready_.empty() && !idle.empty(); ready_.pop_front()) {
      const NodeId worker = idle.extract(idle.begin()).value();
      running[worker] = ready_.front();
      dispatch(node, worker, ready_.front());
    }
    const Message message = node.receive();
    on_result(running.extract(message.source).mapped(), result_of(message));
    idle.insert(message.source);
  }
  for (const NodeId worker : idle) node.send(worker, kStop, {});
}

void Graph::dispatch(Node& node, NodeId worker, Job job) {
  Bytes message;
  const auto append = [&](ByteView more) {
    message.insert(message.end(), more.begin(), more.end());
  };
  append(bytes_of(jobs_[job].call));
  for (const Job input : jobs_[job].inputs) append(bytes_of(jobs_[input].value));
  node.send(worker, kJob, message);
}

void Graph::on_result(Job job, const Result& result) {
  if (result.spawned.empty()) {
    jobs_[job].value = result.value;
    for (const Job dependant : jobs_[job].dependants) {
      if (--jobs_[dependant].unfinished == 0) ready_.push_back(dependant);
    }
    return;
  }
  std::vector<Job> children;
  children.reserve(result.spawned.size());
  for (const Call& call : result.spawned) children.push_back(add(call));
  await(job, result.then, children);
}

}  // namespace weft::taskgraph
