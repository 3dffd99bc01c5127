#include "walk.hpp"

#include <fmt/core.h>

namespace weft::topo {

Walk::Walk(const Wiring& wiring, Outputs outputs, VcMask entry_vcs)
    : wiring_{wiring},
      outputs_{std::move(outputs)},
      entry_vcs_{entry_vcs},
      decision_after_(wiring.links() * wiring.vcs),
      decisions_at_(wiring.graph.elements()) {}

void Walk::go_to(NodeId destination) {
  destination_ = destination;
  reached_.assign(wiring_.links(), 0);
  for (const Decision& decision : decisions_) decisions_at_[decision.router].clear();
  decisions_.clear();

  for (const int link : wiring_.entry_link) enter(link, entry_vcs_);
  // NOLINTNEXTLINE(modernize-loop-convert): entering a link adds decisions
  for (std::size_t next = 0; next < decisions_.size(); ++next) {
    const Decision decision = decisions_[next];
    for_each_bit(decision.ports & wiring_.router_outputs[decision.router], [&](int port) {
      enter(wiring_.link_from(decision.router, port), decision.outputs[port]);
    });
  }
  sort_decisions();
}

void Walk::fail(int router, const std::string& problem) const {
  throw InputError{fmt::format("{}: at router {}, a packet for node {} {}", wiring_.graph.name(),
                               router, destination_.value, problem)};
}

void Walk::enter(int link, VcMask vcs) {
  for_each_bit(vcs & ~reached_[link], [&](int vc) {
    decision_after_[link * wiring_.vcs + vc] = decide(wiring_.far_end[link], vc);
  });
  reached_[link] |= vcs;
}

int Walk::decide(ElementPort input, int vc) {
  const int router = input.element.value;
  const OutputChannels outputs = outputs_(input, vc, destination_);
  for (const int known : decisions_at_[router]) {
    if (decisions_[known].outputs == outputs) return known;
  }
  const Decision decision{router, outputs, ports_of(outputs)};
  if (decision.ports == 0) {
    fail(router, fmt::format("that came by port {} vc {} has no output", input.port.value, vc));
  }
  check(decision);
  decisions_.push_back(decision);
  return decisions_at_[router].emplace_back(static_cast<int>(decisions_.size()) - 1);
}

void Walk::check(const Decision& decision) const {
  const int router = decision.router;
  for_each_bit(decision.ports, [&](int port) {
    const int link = wiring_.link_from(router, port);
    if (link == Wiring::kNone) fail(router, fmt::format("takes port {}, which has no cable", port));
    if (const int needed = std::bit_width(decision.outputs[port]); needed > wiring_.vcs) {
      fail(router, fmt::format("takes vc {}, which needs {} virtual channels; there are {}",
                               needed - 1, needed, wiring_.vcs));
    }
    if (wiring_.ends_at_node(link) && port_of(router, port) != wiring_.exit[destination_.value]) {
      fail(router, fmt::format("takes port {}, which leads to {}", port,
                               to_string(wiring_.graph.links()[link].to)));
    }
  });
}

// A depth-first search. Its stack holds ~id for a decision whose successors are above it.
void Walk::sort_decisions() {
  enum class Mark : char { kNew, kOpen, kDone };
  std::vector<Mark> marks(decisions_.size(), Mark::kNew);
  std::vector<int> stack(decisions_.size());
  for (int id = 0; id < std::ssize(stack); ++id) stack[id] = id;
  order_.clear();
  while (!stack.empty()) {
    const int id = stack.back();
    stack.pop_back();
    if (id < 0) {
      marks[~id] = Mark::kDone;
      order_.push_back(~id);
    } else if (marks[id] == Mark::kNew) {
      marks[id] = Mark::kOpen;
      stack.push_back(~id);
      for_each_step(decisions_[id], [&](int, int, int next) {
        if (marks[next] == Mark::kOpen) fail(decisions_[next].router, "can go round for ever");
        if (marks[next] == Mark::kNew && stack.back() != next) stack.push_back(next);
      });
    }
  }
}

}  // namespace weft::topo
