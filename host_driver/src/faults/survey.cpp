#include "survey.hpp"

#include <algorithm>

#include "fabric/switch_kind.hpp"
#include "weft/firmware/registers.hpp"

namespace weft::faults {
namespace {

constexpr std::uint16_t kClearAll = 0xffff;

// What a port's flag says of its link in or out.
struct Reading {
  PortFlag flag;
  bool of_output;
  bool LinkEvidence::*says;
};

// Circuits come first, so that whatever has ended one is seen in the same survey.
constexpr Reading kReadings[] = {{PortFlag::kInCircuit, true, &LinkEvidence::in_circuit},
                                 {PortFlag::kCrcError, false, &LinkEvidence::crc_error},
                                 {PortFlag::kFramingError, false, &LinkEvidence::framing_error},
                                 {PortFlag::kLinkLost, true, &LinkEvidence::lost},
                                 {PortFlag::kInputTimedOut, false, &LinkEvidence::starved},
                                 {PortFlag::kInputUp, false, &LinkEvidence::down},
                                 {PortFlag::kOutputUp, true, &LinkEvidence::down}};

class Surveyor {
 public:
  Surveyor(const Topology& topology, const std::set<Component>& ignored)
      : topology_{topology},
        kind_{switch_kind(topology)},
        ignored_{ignored},
        survey_{std::vector<LinkEvidence>(topology.links().size()),
                std::vector<ElementEvidence>(topology.elements()),
                std::vector<NodeEvidence>(topology.nodes())} {
    for (const Reading& reading : kReadings) request(reading.flag);
    switch_requests_.push_back({kind_.service->timeout});
    if (!kind_.is_matrix) request(PortFlag::kStalled);
    // Last, so that an element which has garbled a reply above is seen to be at fault.
    if (kind_.has_shadow()) switch_requests_.push_back({kind_.shadow_mismatch->first_word});
  }

  Survey take(ServiceProcessor& processor, bool congested) && {
    std::vector<ServiceScript> scripts;
    for (ElementId element; element.value < topology_.elements(); ++element.value) {
      if (!ignored_.contains(element)) scripts.push_back({element, switch_requests_});
    }
    const std::vector<ServiceRequest> node_requests{
        {ServiceAddress{adapter::service::Network::kOffset}, congested},
        {ServiceAddress{State::kOffset}, kClearAll}};
    for (NodeId node; node.value < topology_.nodes(); ++node.value) {
      scripts.push_back({node, node_requests});
    }
    survey_.began = processor.now();
    const std::vector<ServiceReplies> replies = processor.run(scripts);
    survey_.ended = processor.now();
    for (std::size_t i = 0; i < scripts.size(); ++i) {
      std::visit([&](auto target) { interpret(target, replies[i]); }, scripts[i].target);
    }
    return std::move(survey_);
  }

 private:
  using State = adapter::service::State;
  static constexpr std::size_t kNodeRequests = 2;

  // Adds the words that hold a flag, if the switch has it, and clears those that hold errors.
  void request(PortFlag flag) {
    if (!kind_.flags.contains(flag)) return;
    for (PortId port; port.value < topology_.ports(); ++port.value) {
      const ServiceAddress word = kind_.flags.at(flag).word_of(port);
      if (place_of(word) < switch_requests_.size()) continue;
      switch_requests_.push_back({word, is_error(flag) ? std::optional{kClearAll} : std::nullopt});
    }
  }

  std::size_t place_of(ServiceAddress address) const {
    return std::ranges::find(switch_requests_, address, &ServiceRequest::address) -
           switch_requests_.begin();
  }

  // The registers say that a link is up but the evidence that it is down, so that bit is inverted.
  void note(std::optional<LinkId> link, bool LinkEvidence::*says, bool bit) {
    if (!link || ignored_.contains(*link)) return;
    survey_.links[link->value].*says |= bit != (says == &LinkEvidence::down);
  }

  void interpret(ElementId element, const ServiceReplies& replies) {
    ElementEvidence& evidence = survey_.elements[element.value];
    evidence.silent = replies.size() < switch_requests_.size();
    if (evidence.silent) return;
    const auto is_set = [&](const FlagBits& bits, PortId port) {
      return bits.is_set(replies[place_of(bits.word_of(port))], port);
    };
    evidence.was_reset =
        replies[place_of(kind_.service->timeout)] != kind_.service->managed_timeout;
    evidence.mismatch = kind_.has_shadow() && is_set(*kind_.shadow_mismatch, {});
    for (ElementPort end{element, {}}; end.port.value < topology_.ports(); ++end.port.value) {
      survey_.backpressure |=
          !kind_.is_matrix && is_set(kind_.flags.at(PortFlag::kStalled), end.port);
      for (const Reading& reading : kReadings) {
        const auto bits = kind_.flags.find(reading.flag);
        if (bits == kind_.flags.end()) continue;
        note(reading.of_output ? topology_.link_from(end) : topology_.link_to(end), reading.says,
             is_set(bits->second, end.port));
      }
    }
  }

  void interpret(NodeId node, const ServiceReplies& replies) {
    NodeEvidence& evidence = survey_.nodes[node.value];
    const bool answered = replies.size() == kNodeRequests;
    evidence.silent = !answered && !ignored_.contains(node);
    if (!answered) return;
    const auto has = [&](adapter::Field field) { return field.get(replies.back()) != 0; };
    evidence.was_reset = has(State::kWasReset);
    evidence.started = has(State::kStarted);
    note(topology_.link_to(node), &LinkEvidence::crc_error, has(State::kCrcError));
    note(topology_.link_to(node), &LinkEvidence::framing_error, has(State::kFramingError));
    note(topology_.link_to(node), &LinkEvidence::down, has(State::kInputUp));
    note(topology_.link_from(node), &LinkEvidence::lost, has(State::kLinkLost));
    note(topology_.link_from(node), &LinkEvidence::down, has(State::kOutputUp));
  }

  const Topology& topology_;
  const SwitchKind& kind_;
  const std::set<Component>& ignored_;
  Survey survey_;
  std::vector<ServiceRequest> switch_requests_;
};

}  // namespace

Survey take_survey(ServiceProcessor& processor, const Topology& topology,
                   const std::set<Component>& ignored, bool congested) {
  return Surveyor{topology, ignored}.take(processor, congested);
}

}  // namespace weft::faults
