#include "diagnosis.hpp"

#include <algorithm>

#include "fabric/switch_kind.hpp"

namespace weft::faults {
namespace {

// This is longer than a burst may be, and than the 1,025 cycles for which a reset silences an
// adapter.
constexpr Cycles kLongestTransient{1500};

// A burst leaves a long link full of stale handshake replies, which last for up to 27 round trips.
constexpr int kMostRoundTrips = 48;

Cycles transient_limit(const Link& link) {
  return kLongestTransient + kLinkRecovery + Cycles{kMostRoundTrips * 2 * link.extra_delay.value};
}

}  // namespace

Cycles settling_time(const Link& link) {
  return kLinkRecovery + Cycles{4 * link.extra_delay.value};
}

std::vector<Incident> Diagnosis::add(const Survey& survey) {
  std::vector<Incident> verdicts;
  note_links(survey);
  judge_elements(survey, verdicts);
  judge_nodes(survey, verdicts);
  if (switch_kind(topology_).is_matrix) suppress_overlong_packets(survey);
  judge_links(survey, verdicts);
  previous_start_ = survey.began;
  previous_end_ = survey.ended;
  return verdicts;
}

void Diagnosis::suppress(const Component& part, Cycles now) {
  for (const LinkId link : links_of(topology_, part)) {
    Suspect& suspect = suspects_[link];
    suspect.since = suspect.latest = now;
    suspect.suppressed = true;
  }
}

void Diagnosis::resume(Cycles now) {
  const auto skip_gap = [&](Cycles& since) {
    since = std::min(now, since + (now - previous_end_));
  };
  for (auto& [link, suspect] : suspects_) skip_gap(suspect.since);
  for (auto& [node, since] : silent_since_) skip_gap(since);
}

void Diagnosis::note_links(const Survey& survey) {
  for (LinkId link; link.value < std::ssize(survey.links); ++link.value) {
    const LinkEvidence& evidence = survey.links[link.value];
    if (evidence.clean()) continue;
    Suspect& suspect = suspects_.try_emplace(link, Suspect{survey.ended, {}}).first->second;
    suspect.latest = survey.ended;
    suspect.shown.crc_error |= evidence.crc_error;
    suspect.shown.framing_error |= evidence.framing_error;
    suspect.shown.lost |= evidence.lost;
    suspect.shown.starved |= evidence.starved;
  }
}

void Diagnosis::judge_elements(const Survey& survey, std::vector<Incident>& verdicts) {
  for (ElementId element; element.value < topology_.elements(); ++element.value) {
    const ElementEvidence& evidence = survey.elements[element.value];
    if (evidence.clean()) continue;
    suppress(element, survey.ended);
    verdicts.push_back({element, false,
                        evidence.mismatch ? "it disagrees with its shadow"
                        : evidence.silent ? "its service port is silent"
                                          : "it has lost its settings"});
  }
}

void Diagnosis::judge_nodes(const Survey& survey, std::vector<Incident>& verdicts) {
  for (NodeId node; node.value < topology_.nodes(); ++node.value) {
    const NodeEvidence& evidence = survey.nodes[node.value];
    if (!evidence.clean()) suppress(node, survey.ended);
    if (evidence.was_reset) verdicts.push_back({node, false, "its adapter was reset"});
    if (evidence.silent) {
      const Cycles since = silent_since_.try_emplace(node, survey.ended).first->second;
      if (survey.began - since <= kLongestTransient) continue;
      verdicts.push_back({node, true, "its service port is silent"});
    }
    silent_since_.erase(node);
  }
}

// A crossbar passes on a packet of any length, and its destination refuses one that is too long. So
// trouble on any link into the switch explains a framing error on any link out of it. That trouble
// may show only when the packet times out, so the verdict waits while the circuit stands.
void Diagnosis::suppress_overlong_packets(const Survey& survey) {
  const auto enters_switch = [&](const auto& entry) {
    return std::holds_alternative<NodeId>(topology_.links()[entry.first.value].from);
  };
  const bool has_cause = std::ranges::any_of(suspects_, enters_switch);
  for (auto& entry : suspects_) {
    auto& [link, suspect] = entry;
    const LinkEvidence& now = survey.links[link.value];
    const bool only_framing = suspect.shown.framing_error && !suspect.shown.crc_error && !now.down;
    if (enters_switch(entry) || !only_framing) continue;
    if (has_cause) {
      suppress(link, survey.ended);
    } else if (now.in_circuit && now.clean()) {
      suspect.since = suspect.latest = survey.ended;
    }
  }
}

void Diagnosis::judge_links(const Survey& survey, std::vector<Incident>& verdicts) {
  std::vector<LinkId> decided;
  for (const auto& [id, suspect] : suspects_) {
    const Link& link = topology_.links()[id.value];
    const LinkEvidence& evidence = survey.links[id.value];
    // An error is kept until it is read, so it may be as old as the survey before this one.
    const Cycles lasted = (evidence.down ? survey.began : previous_start_) - suspect.since;
    if ((evidence.down || evidence.has_error()) && lasted > transient_limit(link)) {
      verdicts.push_back({id, true, evidence.down ? "it stays down" : "its errors go on"});
      decided.push_back(id);
    } else if (survey.began - suspect.latest >= settling_time(link)) {
      const char* fault = suspect.suppressed ? nullptr : transient_fault(id, suspect.shown);
      if (fault != nullptr) verdicts.push_back({id, false, fault});
      decided.push_back(id);
    }
  }
  for (const LinkId link : decided) suspects_.erase(link);
}

// Being down for a moment is no fault: a switch takes a link down when it drops a packet.
const char* Diagnosis::transient_fault(LinkId link, const LinkEvidence& shown) const {
  if (shown.crc_error) return "a CRC error";
  if (shown.framing_error) return "a framing error";
  if (shown.lost) return "its sender saw it go down";
  if (shown.starved && !sender_was_starved(link)) return "a packet never ended";
  return nullptr;
}

// A packet that has lost its end starves every later link too.
bool Diagnosis::sender_was_starved(LinkId link) const {
  const auto* sender = std::get_if<ElementPort>(&topology_.links()[link.value].from);
  for (PortId port; sender && port.value < topology_.ports(); ++port.value) {
    const auto input = topology_.link_to(ElementPort{sender->element, port});
    const auto found = input ? suspects_.find(*input) : suspects_.end();
    if (found != suspects_.end() && found->second.shown.starved) return true;
  }
  return false;
}

}  // namespace weft::faults
