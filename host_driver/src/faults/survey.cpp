#include "survey.hpp"

#include <algorithm>
#include <span>

#include "settings.hpp"
#include "weft/firmware/registers.hpp"

namespace weft::faults {
namespace {

constexpr std::uint16_t kClearAll = 0xffff;

// A register with a bit for each port, and what that bit says of the port's link in or out.
struct Reading {
  ServiceAddress address;
  int first_bit;
  bool of_output;
  bool LinkEvidence::*says;
};

constexpr Reading kElementReadings[] = {
    {ElementRegister::kInputErrors, 0, false, &LinkEvidence::crc_error},
    {ElementRegister::kInputErrors, 8, false, &LinkEvidence::framing_error},
    {ElementRegister::kOutputErrors, 0, true, &LinkEvidence::lost},
    {ElementRegister::kTimedOut, 0, false, &LinkEvidence::starved},
    {ElementRegister::kLinks, 0, false, &LinkEvidence::down},
    {ElementRegister::kLinks, 8, true, &LinkEvidence::down}};

// Circuits come first, so that whatever has ended one is seen in the same survey.
constexpr Reading kCrossbarReadings[] = {
    {CrossbarRegister::kOutputBusy, 0, true, &LinkEvidence::in_circuit},
    {CrossbarRegister::kCrcErrors, 0, false, &LinkEvidence::crc_error},
    {CrossbarRegister::kFramingErrors, 0, false, &LinkEvidence::framing_error},
    {CrossbarRegister::kLinkLost, 0, true, &LinkEvidence::lost},
    {CrossbarRegister::kInputUp, 0, false, &LinkEvidence::down},
    {CrossbarRegister::kOutputUp, 0, true, &LinkEvidence::down}};

class Surveyor {
 public:
  Surveyor(const Topology& topology, const std::set<Component>& ignored)
      : topology_{topology},
        ignored_{ignored},
        wormhole_{topology.fabric() == Fabric::kWormhole},
        timeout_{timeout_setting(topology)},
        survey_{std::vector<LinkEvidence>(topology.links().size()),
                std::vector<ElementEvidence>(topology.elements()),
                std::vector<NodeEvidence>(topology.nodes())} {
    for (const Reading& reading : readings()) {
      for (int port = 0; port < topology.ports(); port += kWordBits) {
        const ServiceAddress address = address_of(reading, port);
        if (place_of(address) < switch_requests_.size()) continue;
        const bool sticky =
            reading.says != &LinkEvidence::down && reading.says != &LinkEvidence::in_circuit;
        switch_requests_.push_back({address, sticky ? std::optional{kClearAll} : std::nullopt});
      }
    }
    switch_requests_.push_back({timeout_.address});
    if (wormhole_) switch_requests_.push_back({ElementRegister::kOutputs});
    // Last, so that an element which has garbled a reply above is seen to be at fault.
    if (wormhole_) switch_requests_.push_back({ElementRegister::kControl});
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
  static constexpr int kWordBits = 16;
  static constexpr std::size_t kNodeRequests = 2;

  std::span<const Reading> readings() const {
    if (wormhole_) return kElementReadings;
    return kCrossbarReadings;
  }

  static ServiceAddress address_of(const Reading& reading, int port) {
    return ServiceAddress{static_cast<std::uint32_t>(reading.address.value + port / kWordBits)};
  }

  std::size_t place_of(ServiceAddress address) const {
    return std::ranges::find(switch_requests_, address, &ServiceRequest::address) -
           switch_requests_.begin();
  }

  // The registers show that a link is up, and the evidence that it is down.
  void note(std::optional<LinkId> link, bool LinkEvidence::*says, bool bit) {
    if (!link || ignored_.contains(*link)) return;
    survey_.links[link->value].*says |= bit != (says == &LinkEvidence::down);
  }

  void interpret(ElementId element, const ServiceReplies& replies) {
    ElementEvidence& evidence = survey_.elements[element.value];
    evidence.silent = replies.size() < switch_requests_.size();
    if (evidence.silent) return;
    evidence.was_reset = replies[place_of(timeout_.address)] != timeout_.write;
    evidence.mismatch = wormhole_ && (replies.back() & kShadowMismatch) != 0;
    survey_.backpressure |=
        wormhole_ && replies[place_of(ElementRegister::kOutputs)] >> kElementPorts != 0;
    for (const Reading& reading : readings()) {
      for (int port = 0; port < topology_.ports(); ++port) {
        const ElementPort end{element, PortId{port}};
        const unsigned word = replies[place_of(address_of(reading, port))];
        note(reading.of_output ? topology_.link_from(end) : topology_.link_to(end), reading.says,
             (word >> (reading.first_bit + port % kWordBits) & 1U) != 0);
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
  const std::set<Component>& ignored_;
  bool wormhole_;
  ServiceRequest timeout_;
  Survey survey_;
  std::vector<ServiceRequest> switch_requests_;
};

}  // namespace

Survey take_survey(ServiceProcessor& processor, const Topology& topology,
                   const std::set<Component>& ignored, bool congested) {
  return Surveyor{topology, ignored}.take(processor, congested);
}

}  // namespace weft::faults
