// Figure 7 of IBM's PPCS paper: node 0 farms events out to all the others, and collects results.
#include <cmath>
#include <random>

#include "task_farm.hpp"
#include "weft/command/example.hpp"

namespace {

using namespace weft;
using Numbers = std::vector<double>;

constexpr std::size_t kTracks = 1000;  // an event has three numbers for each, and a result one

Numbers make_event(int number) {
  std::minstd_rand random(number + 1);
  Numbers event(3 * kTracks);
  for (double& component : event) component = static_cast<double>(random() % 2001) - 1000;
  return event;
}

Numbers momenta(const Numbers& event) {
  Numbers result(kTracks);
  for (std::size_t track = 0; track < kTracks; ++track) {
    result[track] = std::hypot(event[3 * track], event[3 * track + 1], event[3 * track + 2]);
  }
  return result;
}

farm::Library make_library(Cycles per_event) {
  const auto crunch = [per_event](farm::Subtask& task) {
    const Numbers event = values_of<double>(task.block("EVENTS").read());
    task.node().compute(per_event);
    task.block("RESULTS").write(0, bytes_of(momenta(event)));
  };
  return {{{"EVENTS", 3 * kTracks * sizeof(double)}, {"RESULTS", kTracks * sizeof(double)}},
          {{"CRUNCH", crunch}}};
}

// Returns how many results were right.
int schedule_events(farm::Farm& tasks, int events) {
  std::map<NodeId, int> event_at;
  int next = 0;
  int right = 0;
  const auto feed = [&](NodeId task) {
    event_at[task] = next;
    tasks.copy_in(task, "EVENTS", bytes_of(make_event(next++)));
    tasks.schedule(task, "CRUNCH");
  };

  while (next < events && tasks.free_satellites() > 0) feed(tasks.create());
  for (int finished = 0; finished < events; ++finished) {
    const NodeId task = tasks.wait_any();
    Numbers result(kTracks);
    tasks.copy_out(task, "RESULTS", writable_bytes_of(result));
    if (result == momenta(make_event(event_at[task]))) ++right;
    if (next < events) {
      feed(task);
    } else {
      tasks.end(task);
    }
  }
  return right;
}

bool run_farm(example::Run& run) {
  const auto events = static_cast<int>(run.option("events"));
  const Cycles per_event{run.option("event_cycles")};
  const farm::Library library = make_library(per_event);
  Machine& machine = run.new_machine();
  machine.on_start(farm::Subtask::program(library));

  std::vector<NodeId> satellites;
  for (NodeId id{1}; id.value < machine.topology().nodes(); ++id.value) satellites.push_back(id);
  int right = 0;
  const Cycles start = machine.now();
  machine.run({0}, [&](Node& host) {
    farm::Farm tasks{host, library, satellites};
    right = schedule_events(tasks, events);
  });

  const Cycles elapsed = machine.now() - start;
  run.report({{"satellites", "Satellites", std::ssize(satellites)},
              {"cycles", "Cycles", elapsed.value},
              {"speedup", "Speedup", example::ratio({events * per_event.value}, elapsed), 2}});
  return right == events;
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_example(
      {.name = "farm",
       .summary = "Farms out 24,000-byte events, and collects 8,000-byte results",
       .topology = "crossbar:33",
       .options = {{"events", "Events", 320, 1, 1'000'000},
                   {"event_cycles", "Cycles assumed for an event", 4'000'000, 0, 1'000'000'000}},
       .body = run_farm},
      argc, argv);
}
