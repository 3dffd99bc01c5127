// Sched3's example: the sum of the square roots of 1 to 65,000. The graph starts as a job for each
// half and one that adds them. A job with too many numbers spawns one for each of its own halves.
#include <cmath>
#include <numeric>

#include "task_graph.hpp"
#include "weft/command/example.hpp"

namespace {

using namespace weft;
using taskgraph::Call;
using taskgraph::Result;

enum RoutineNumber { kSumRoots, kAdd };

double sum_of_roots(std::int64_t first, std::int64_t last) {
  double sum = 0;
  for (std::int64_t number = first; number <= last; ++number) sum += std::sqrt(number);
  return sum;
}

std::vector<Call> halves(std::int64_t first, std::int64_t last) {
  const std::int64_t middle = (first + last) / 2;
  return {{kSumRoots, first, middle}, {kSumRoots, middle + 1, last}};
}

std::map<std::int64_t, taskgraph::Routine> make_routines(std::int64_t grain, Cycles per_root,
                                                         Cycles per_addition) {
  const auto sum_roots = [=](Node& node, const Call& call, const std::vector<double>&) -> Result {
    const std::int64_t count = call.last - call.first + 1;
    if (count > grain) return {.spawned = halves(call.first, call.last), .then = {kAdd}};
    node.compute({count * per_root.value});
    return {sum_of_roots(call.first, call.last)};
  };
  const auto add = [=](Node& node, const Call&, const std::vector<double>& inputs) -> Result {
    node.compute({std::ssize(inputs) * per_addition.value});
    return {std::accumulate(inputs.begin(), inputs.end(), 0.0)};
  };
  return {{kSumRoots, sum_roots}, {kAdd, add}};
}

bool run_taskgraph(example::Run& run) {
  const std::int64_t last = run.option("last");
  const Cycles per_root{run.option("root_cycles")};
  const auto routines =
      make_routines(run.option("grain"), per_root, {run.option("addition_cycles")});

  taskgraph::Graph graph;
  const std::vector<Call> parts = halves(1, last);
  const auto total = graph.add({kAdd}, {graph.add(parts[0]), graph.add(parts[1])});

  Machine& machine = run.new_machine();
  const Cycles start = machine.now();
  machine.run([&](Node& node) {
    if (node.id() == NodeId{0}) {
      graph.run(node);
    } else {
      taskgraph::work(node, routines);
    }
  });

  const Cycles elapsed = machine.now() - start;
  const double sum = graph.value(total);
  run.report({{"sum", "Sum", sum, 4},
              {"jobs", "Jobs", std::ssize(graph)},
              {"cycles", "Cycles", elapsed.value},
              {"speedup", "Speedup", example::ratio({last * per_root.value}, elapsed), 2}});
  // The additions come in another order, so they round differently.
  return std::abs(sum / sum_of_roots(1, last) - 1) < 1e-11;
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_example(
      {.name = "taskgraph",
       .summary = "Sums square roots with a dependency graph whose jobs spawn others",
       .topology = "sp2:16",
       .options = {{"last", "Last number", 65'000, 1, 10'000'000},
                   {"grain", "Most numbers in a job", 500, 1, 10'000'000},
                   {"root_cycles", "Cycles assumed for a root", 100, 0, 1'000'000},
                   {"addition_cycles", "Cycles assumed to add a job's sum", 10, 0, 1'000'000}},
       .body = run_taskgraph},
      argc, argv);
}
