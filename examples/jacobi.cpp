// Jacobi's method for the temperature of a square plate, as on Wisconsin's Crystal. Node 0 shares
// the other nodes between two partitions, which solve different plates at once. Each member has a
// strip of rows, and exchanges its edges with its neighbours at every step.
#include <algorithm>
#include <cmath>

#include "weft/command/example.hpp"
#include "weft/host_driver/collectives.hpp"

namespace {

using namespace weft;

constexpr Tag kEdge{1};

// Rows of temperatures, of which the outermost rows and columns are given.
struct Plate {
  int width = 0;
  std::vector<double> points;

  int height() const { return static_cast<int>(points.size()) / width; }
  std::span<double> rows(int first, int count) {
    return std::span{points}.subspan(first * width, count * width);
  }
};

struct Problem {
  int side = 0;  // of the unknown points
  double tolerance = 0;
  Cycles per_point;
};

// Sets a row of `next` from `now`, and returns the greatest change.
double relax(const Plate& now, Plate& next, int row) {
  double change = 0;
  for (int at = row * now.width + 1; at < (row + 1) * now.width - 1; ++at) {
    const std::vector<double>& old = now.points;
    next.points[at] = (old[at - now.width] + old[at + now.width] + old[at - 1] + old[at + 1]) / 4;
    change = std::max(change, std::abs(next.points[at] - old[at]));
  }
  return change;
}

// Returns the steps that it took.
int solve_alone(Plate& plate, double tolerance) {
  for (int steps = 1;; ++steps) {
    const Plate before = plate;
    double change = 0;
    for (int row = 1; row < plate.height() - 1; ++row) {
      change = std::max(change, relax(before, plate, row));
    }
    if (change < tolerance) return steps;
  }
}

// One step of a strip. Its inner rows are computed while its edges travel.
double step(Node& node, Plate& strip, Cycles per_row) {
  const int last = strip.height() - 2;
  std::vector<Pending<Envelope>> halos;
  std::vector<Pending<void>> edges;
  const auto exchange = [&](int neighbour, int edge, int halo) {
    if (neighbour < 0 || neighbour == node.size()) return;
    const std::span<double> into = strip.rows(halo, 1);
    halos.push_back(node.start_receive_into({neighbour}, kEdge, writable_bytes_of(into)));
    edges.push_back(node.start_send({neighbour}, kEdge, bytes_of(strip.rows(edge, 1))));
  };
  exchange(node.id().value - 1, 1, 0);
  exchange(node.id().value + 1, last, last + 1);

  Plate next = strip;
  double change = 0;
  const auto compute_row = [&](int row) {
    node.compute(per_row);
    change = std::max(change, relax(strip, next, row));
  };
  for (int row = 2; row < last; ++row) compute_row(row);
  for (auto& halo : halos) halo.wait();
  compute_row(1);
  if (last > 1) compute_row(last);
  for (auto& edge : edges) edge.wait();
  strip = next;
  return change;
}

// Every member has the plate as its image. Member 0 writes the answer over it, and then the steps.
void solve_in_partition(Node& node, const Problem& problem) {
  Group group{node, Context{1}};
  Plate plate{problem.side + 2, values_of<double>(node.image())};
  const int above = problem.side * group.rank() / group.size();
  const int count = problem.side * (group.rank() + 1) / group.size() - above;
  const std::span<double> with_halos = plate.rows(above, count + 2);
  Plate strip{plate.width, {with_halos.begin(), with_halos.end()}};

  const Reduction greatest = elementwise<double>([](double a, double b) { return std::max(a, b); });
  int steps = 0;
  for (double change = problem.tolerance; change >= problem.tolerance; ++steps) {
    const double own = step(node, strip, Cycles{problem.per_point.value * problem.side});
    change = value_of<double>(group.all_reduce(bytes_of(own), greatest));
  }

  Address address = kProgramAddress + plate.width * sizeof(double);
  for (const Bytes& rows : group.gather(0, bytes_of(strip.rows(1, count)))) {
    node.write_memory(address, rows);
    address += rows.size();
  }
  if (group.rank() == 0) node.write_memory(address + plate.width * sizeof(double), bytes_of(steps));
}

// A plate at 0 degrees, with its top or its left edge held at 100.
Plate heated_plate(int side, bool at_top) {
  const int width = side + 2;
  Plate plate{width, std::vector<double>(width * width)};
  for (int i = 0; i < width; ++i) plate.points[at_top ? i : i * width] = 100;
  return plate;
}

bool check(example::Run& run, Partition& partition, Plate plate, double tolerance) {
  const std::size_t bytes = bytes_of(plate.points).size();
  const auto answer = values_of<double>(partition.peek({0}, kProgramAddress, bytes));
  const int steps = value_of<int>(partition.peek({0}, kProgramAddress + bytes, sizeof(int)));
  const bool equal = solve_alone(plate, tolerance) == steps && plate.points == answer;
  run.add_row({{"first_node", "First node", partition.real_id({0}).value},
               {"nodes", "Nodes", partition.size()},
               {"steps", "Steps", steps},
               {"centre", "Centre", answer[(plate.width + 1) * (plate.width / 2)], 4},
               {"equals_serial", "Equals the serial answer", equal}});
  return equal;
}

bool run_jacobi(example::Run& run) {
  const Problem problem{static_cast<int>(run.option("side")),
                        static_cast<double>(run.option("millidegrees")) / 1000,
                        {run.option("point_cycles")}};
  Machine& machine = run.new_machine();
  machine.on_start([problem](Node& node, std::uint32_t) { solve_in_partition(node, problem); });

  bool right = true;
  const Cycles start = machine.now();
  machine.run({0}, [&](Node& host) {
    const std::vector<Plate> plates{heated_plate(problem.side, true),
                                    heated_plate(problem.side, false)};
    std::vector<Partition> partitions;
    for (const int share : {host.size() / 2, (host.size() - 1) / 2}) {
      partitions.push_back(host.allocate(std::min(share, problem.side)));
      partitions.back().load(bytes_of(plates[partitions.size() - 1].points));
    }
    for (Partition& partition : partitions) partition.run();
    for (std::size_t i = 0; i < partitions.size(); ++i) {
      partitions[i].wait();
      right = check(run, partitions[i], plates[i], problem.tolerance) && right;
    }
  });
  run.report({{"cycles", "Cycles", (machine.now() - start).value}});
  return right;
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_example(
      {.name = "jacobi",
       .summary =
           "Finds the temperatures of two plates at once, by halo exchange in two partitions",
       .topology = "sp2:9",
       .least_nodes = 3,
       .options = {{"side", "Points along a side", 32, 1, 512},
                   {"millidegrees", "Millidegrees of change to stop below", 10, 1, 100'000},
                   {"point_cycles", "Cycles assumed for a point", 20, 0, 1'000'000}},
       .rows_key = "partitions",
       .body = run_jacobi},
      argc, argv);
}
