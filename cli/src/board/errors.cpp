// weft board errors, and weft board inject
#include <fmt/core.h>

#include "board/actions.hpp"
#include "fabric/switch_kind.hpp"
#include "shared/common_flags.hpp"

namespace weft::cli {
namespace {

std::uint16_t link_errors_at(Board& board, ElementPort input) {
  const SwitchKind& kind = switch_kind(board.identity().topology());
  return board.service(input.element, {kind.service->link_errors.of(input.port)});
}

}  // namespace

void read_errors(const BoardSession& session) {
  Board& board = session.board;
  const Topology topology = board.identity().topology();
  const SwitchKind& kind = switch_kind(topology);
  if (board.identity().design != board::Design::kCluster) board.await_self_test();

  std::vector<std::vector<Field>> rows;
  std::int64_t link_errors = 0;
  std::int64_t refusals = 0;
  for (const Link& link : topology.links()) {
    const auto* input = std::get_if<ElementPort>(&link.to);
    if (input == nullptr) continue;
    const std::int64_t errors = link_errors_at(board, *input);
    const std::int64_t refused =
        board.service(input->element, {kind.service->refusals.of(input->port)});
    link_errors += errors;
    refusals += refused;
    rows.push_back({{{"from", "From"}, to_string(link.from)},
                    {{"element", "Element"}, input->element.value},
                    {{"port", "Port"}, input->port.value},
                    {{"link_errors", "Link errors"}, errors},
                    {{"refused", "Refused"}, refused}});
  }

  Results results = session.results();
  append(results.summary, {{{"link_errors", "Link errors"}, link_errors},
                           {{"refused", "Packets refused"}, refusals}});
  if (board.identity().design == board::Design::kOmega) {
    std::int64_t differing = 0;
    for (ElementId element; element.value < topology.elements(); ++element.value) {
      const FlagBits& mismatch = kind.shadow_mismatch.value();
      if (mismatch.is_set(board.service(element, {mismatch.first_word}), {})) ++differing;
    }
    results.summary.push_back({{"shadow_mismatches", "Shadows that differ"}, differing});
  }
  results.table = table_of("inputs", "Inputs", std::move(rows));
  results.print_table = true;
  session.outputs.publish(results);
}

void inject_error(const BoardSession& session) {
  Board& board = session.board;
  const int last = board.identity().nodes - 1;
  const NodeId node{static_cast<int>(whole_flag(session.arguments, "--node", 0, last).value_or(0))};
  TrafficPlan plan{.single = node, .flip = true};
  board.check(plan);
  board.await_self_test();

  const Topology topology = board.identity().topology();
  const auto input = std::get<ElementPort>(topology.links()[topology.link_from(node)->value].to);
  const std::uint16_t before = link_errors_at(board, input);
  const bool marked = board.run(plan).marked;
  const auto counted = static_cast<std::uint16_t>(link_errors_at(board, input) - before);
  plan.flip = false;
  const TrafficCounts next = board.run(plan);
  const bool recovered = next.arrived == 1 && next.faults().empty();

  Results results = session.results();
  results.settings.push_back({{"node", "Flipped a bit from node"}, node.value});
  append(results.summary, {{{"input", "On its way to"}, to_string(input)},
                           {{"link_errors", "Errors counted there"}, std::int64_t{counted}},
                           {{"marked", "Arrived marked as bad"}, marked},
                           {{"recovered", "The next arrived whole"}, recovered}});
  session.outputs.publish(results);
  if (counted == 0 || !marked) throw HardwareError{"the flipped bit was not caught"};
  if (!recovered) throw HardwareError{"the link did not recover: " + next.faults()};
}

}  // namespace weft::cli
