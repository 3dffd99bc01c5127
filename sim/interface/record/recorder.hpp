// Makes a Recording from a network's wires and its switches' signals. It changes no cycle.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "record/recording.hpp"
#include "weft/host_driver/activity.hpp"

namespace weft {

class Network;
struct SwitchState;

struct RecorderOptions {
  // From the origin. A packet that is under way at any time between them is recorded whole.
  std::optional<Cycles> first{};  // by default 0, or shortly before a fault
  std::optional<Cycles> last{};   // by default, until it is filled

  // A packet to record wherever it is in time: the first that leaves from `first` on, or the first
  // of those that has this pair of nodes, or the one with this number.
  bool follows = false;
  std::optional<std::int64_t> follow_number{};
  std::optional<std::pair<NodeId, NodeId>> follow_pair{};
};

class Recorder {
 public:
  explicit Recorder(RecorderOptions options = {});
  ~Recorder();

  // Each of these starts afresh, with the present as the origin.
  void attach(const Network& network);
  void begin_programs(const std::vector<NodeId>& native, Cycles now);

  void watch(const Network& network, const std::vector<SwitchState>& switches);  // once a cycle
  bool finished() const;  // watching would add nothing

  void expect_fault(Cycles from_origin);  // before begin_programs()
  void on_sending(NodeId source, Cycles created);
  void on_activity(NodeId node, Activity activity, Cycles now);
  void on_link_fault(LinkId link, bool broken, Cycles now);
  void on_incident(const Incident& incident);
  void note(Event event);

  // Ends the recording. Empty if no network was attached.
  std::optional<Recording> take();

 private:
  class Session;

  RecorderOptions options_;
  std::unique_ptr<Session> session_;
};

}  // namespace weft
