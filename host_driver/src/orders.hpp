// Gives the firmware's orders, and turns their failures into exceptions. Nodes have real numbers.
#pragma once

#include <string_view>

#include "engine.hpp"

namespace weft::driver {

// All the orders given through one of these share its time-out.
class Orders {
 public:
  Orders(Engine& engine, Timeout timeout);

  void check_exists(NodeId node) const;

  std::uint32_t signal(NodeId node, Signal signal, std::uint32_t parameter);
  void signal(const std::vector<NodeId>& nodes, Signal signal, std::uint32_t parameter = 0);
  ProgramState sense(NodeId node) { return ProgramState(signal(node, Signal::kSense, 0)); }
  std::uint32_t call(NodeId node, std::uint32_t entry, const std::vector<std::uint32_t>& arguments);
  // Whether it has a program that has not ended, even a stopped one.
  bool has_program(NodeId node);
  void await_end(NodeId node, const Condition& give_up);

  void join(const std::vector<NodeId>& nodes, const std::vector<NodeId>& members);
  Bytes peek(NodeId node, Address address, std::size_t bytes);
  void poke(NodeId node, Address address, ByteView bytes);
  void poke(const std::vector<NodeId>& nodes, Address address, ByteView bytes);
  void install(const std::vector<NodeId>& nodes, Address address, ByteView image);

  // Buffers stay until the adapter has finished with them, whatever ended their orders.
  ~Orders();

 private:
  Address buffer(std::size_t bytes);
  Address buffer(ByteView contents);
  void begin(std::string_view order, const std::vector<NodeId>& nodes);
  std::uint32_t end(NodeId node, firmware::Answer answer) const;
  void end(const firmware::Tally& tally) const;

  Engine& engine_;
  const ActivityScope sending_{engine_.meter, Activity::kSending};
  Timeout timeout_;
  firmware::Time deadline_ = firmware::kNever;
  std::string_view order_;
  std::vector<Block> buffers_;
};

}  // namespace weft::driver
