#include "commands/mpirun_faults.hpp"

#include <fmt/core.h>

#include "shared/common_flags.hpp"
#include "shared/text.hpp"
#include "weft/tb/campaign.hpp"

namespace weft::cli {

FaultPlan::FaultPlan(const Arguments& arguments, const Topology& topology) {
  const std::vector<std::string> texts = arguments.values("--fault");
  const std::vector<std::string> times = arguments.values("--at");
  if (!times.empty() && times.size() != texts.size()) {
    throw InputError{"--at says when a --fault strikes: give one for each, or none"};
  }
  for (std::size_t i = 0; i < texts.size(); ++i) {
    constexpr std::int64_t kLatest = std::int64_t{1} << 48;
    const auto parse = [&] { return parse_fault(texts[i], topology); };
    faults_.push_back({with_source("--fault " + in_quotes(texts[i]), parse), kEarliestFault});
    if (times.empty()) continue;
    faults_.back().time = {parse_whole(times[i], kEarliestFault.value, kLatest, "--at")};
  }
}

void FaultPlan::prepare(MachineOptions& options) const {
  for (const auto& [fault, time] : faults_) {
    options.fault_manager = FaultManagerOptions{};
    if (fault.type != FaultType::kStateFlip) continue;
    auto& injectable = options.cluster.instruments.injectable;
    injectable.insert(injectable.end(), ElementId{fault.target});
  }
}

void FaultPlan::arm(Machine& machine, std::uint64_t seed) {
  start_ = machine.now();
  for (const auto& [fault, time] : faults_) inject(machine, fault, start_ + time, seed);
}

std::vector<std::string> FaultPlan::account(Machine& machine) const {
  if (faults_.empty()) return {};
  std::vector<std::string> lines;
  for (const auto& [fault, time] : faults_) {
    lines.push_back(fmt::format(fmt::runtime(start_ + time <= machine.now()
                                                 ? "{} struck at cycle {}"
                                                 : "the run ended before {} struck, at cycle {}"),
                                to_string(fault), time.value));
  }
  for (const Incident& incident : machine.fault_manager().incidents()) {
    lines.push_back(fmt::format("by cycle {} the fault manager had {} {}: {}",
                                (incident.handled - start_).value,
                                incident.permanent ? "taken out of service" : "blamed",
                                to_string(machine.topology(), incident.blamed), incident.evidence));
  }
  return lines;
}

Field FaultPlan::setting() const {
  std::string text;
  for (const auto& [fault, time] : faults_) {
    text += fmt::format("{}{} at {}", text.empty() ? "" : ", ", to_string(fault), time.value);
  }
  return text.empty() ? Field{{"faults", ""}, {}} : Field{{"faults", "Faults"}, text};
}

}  // namespace weft::cli
