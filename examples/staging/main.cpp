// A batch service after CERN's SHIFT: CPU servers read files from disk servers, to which tape
// servers stage them. It asks how many jobs a processor needs to be kept busy, and then kills a
// disk server halfway through a batch.
#include "cpu_server.hpp"
#include "weft/command/example.hpp"

namespace {

using namespace weft;
using namespace weft::staging;

constexpr int kPapersBest = 2;  // jobs per processor

struct Finished {
  Totals totals;
  Cycles elapsed;
};

void run_node(Node& node, const Site& site, const Batch& batch, Finished& finished) {
  if (node.id() <= site.tapes.back()) return serve_tape(node, site);
  if (node.id() <= site.disks.back()) {
    std::vector<int> files;
    for (int file = 0; file <= batch.calibration_file(); ++file) {
      if (!batch.is_on_tape(file)) files.push_back(file);
    }
    return serve_disk(node, site, files);
  }

  const Cycles start = node.now();
  Group cpus{node, site.cpus, Context{1}};
  SharedCounter queue{cpus};
  const Totals own = CpuServer{node, site, batch}.run(queue);
  const Bytes total = cpus.reduce(0, bytes_of(own), elementwise<Totals>(std::plus{}));
  if (cpus.rank() != 0) return;
  finished = {value_of<Totals>(total), node.now() - start};
  stop_servers(node, site);
}

bool is_right(const Batch& batch, const Totals& totals) {
  std::int64_t checksum = 0;
  for (int job = 0; job < batch.jobs; ++job) {
    for (const BlockId block : batch.blocks_of(job)) {
      checksum += checksum_of(block, contents_of(block));
    }
  }
  return totals.jobs == batch.jobs && totals.checksum == checksum;
}

struct Trial {
  bool right = false;
  double utilisation = 0;
  Cycles elapsed;
};

Trial run_batch(example::Run& run, int jobs_per_processor, std::optional<Cycles> death) {
  Machine& machine = run.new_machine();
  const Site site{
      machine.topology().nodes(),
      {{run.option("disk_cycles")}, {run.option("mount_cycles")}, {run.option("tape_cycles")}}};
  const auto cpus = static_cast<int>(site.cpus.size());
  const Batch batch{static_cast<int>(run.option("jobs")) * cpus, jobs_per_processor,
                    Cycles{run.option("block_cycles")}};
  if (death) machine.cluster().at(machine.now() + *death, [&] { machine.kill(site.disks[0]); });
  Finished finished;
  machine.run([&](Node& node) { run_node(node, site, batch, finished); });

  const auto& [totals, elapsed] = finished;
  const double utilisation = example::ratio({totals.computing}, {cpus * elapsed.value});
  const double hit_rate = static_cast<double>(totals.cache_hits) / totals.reads;
  run.add_row({{"jobs_per_processor", "Jobs per processor", jobs_per_processor},
               {"server_died", "A disk died", machine.cluster().dead(site.disks[0])},
               {"utilisation", "CPU utilisation", utilisation, 3},
               {"cycles", "Cycles", elapsed.value},
               {"turnaround_mean", "Cycles a job", totals.turnaround / totals.jobs},
               {"cache_hit_rate", "Cache hits", hit_rate, 3},
               {"retries", "Reads retried", totals.retries}});
  return {is_right(batch, totals), utilisation, elapsed};
}

bool run_staging(example::Run& run) {
  bool right = true;
  Trial at_two;
  for (int jobs = 1; jobs <= run.option("most_per_processor"); ++jobs) {
    const Trial trial = run_batch(run, jobs, std::nullopt);
    right = right && trial.right;
    if (jobs == kPapersBest) at_two = trial;
  }
  run.report({{"utilisation", "Utilisation at two jobs a processor", at_two.utilisation, 3}});
  return run_batch(run, kPapersBest, Cycles{at_two.elapsed.value / 2}).right && right;
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_example(
      {.name = "staging",
       .summary = "Runs batch jobs on CPU servers, with files from tapes and striped disks",
       .topology = "sp2:8",
       .least_nodes = 4,
       .options = {{"jobs", "Jobs for each CPU server", 12, 1, 1000},
                   {"most_per_processor", "Most jobs per processor", 4, kPapersBest, 16},
                   {"block_cycles", "Cycles assumed to process a block", 10'000, 1, 1'000'000},
                   {"disk_cycles", "Cycles assumed for a disk block", 5'000, 0, 1'000'000},
                   {"mount_cycles", "Cycles assumed to mount a tape", 40'000, 0, 10'000'000},
                   {"tape_cycles", "Cycles assumed for a tape block", 2'000, 0, 1'000'000}},
       .rows_key = "points",
       .body = run_staging},
      argc, argv);
}
