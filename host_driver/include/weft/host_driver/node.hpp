// What a program on one node can do. docs/driver.md is the manual.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "weft/host_driver/activity.hpp"
#include "weft/host_driver/device.hpp"
#include "weft/host_driver/errors.hpp"
#include "weft/host_driver/message.hpp"
#include "weft/host_driver/partition.hpp"
#include "weft/host_driver/pending.hpp"
#include "weft/host_driver/region.hpp"
#include "weft/topology/routes.hpp"

namespace weft {

class Node;

namespace driver {
class Collective;
class TaggedEndpoint;
class LinkNews;
}  // namespace driver

using Program = std::function<void(Node&)>;
using SatelliteProgram = std::function<void(Node&, std::uint32_t parameter)>;
using ExternalCallHandler = std::function<void(NodeId caller, std::uint32_t parameter)>;
using CallHandler =
    std::function<std::uint32_t(NodeId caller, const std::vector<std::uint32_t>& arguments)>;
using MembershipHandler = std::function<void(NodeId peer, bool alive)>;

struct Heartbeat {
  Cycles period{50'000};
  Cycles patience{200'000};  // the time-out: a peer that is silent for so long is lost
};

// Unwinds a program whose node has been sent Signal::kReset. Not a std::exception: let it pass.
struct ProgramReset {};

class Node {
 public:
  // Starts an adapter that is fresh from reset as real node `id`, in the partition of the whole
  // machine. `routes` must not be adaptive; `seed` draws one for each pair if they are random.
  // The device's clock must be the machine's, which a node's reset does not disturb. If the node
  // has run before, give the time of its reset as `reset_at`, and it tells every other node.
  Node(Device& device, NodeId id, const Topology& topology, const Routes& routes,
       std::uint64_t seed = 1, std::optional<Cycles> reset_at = {});
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  // Runs a program, and then finishes what it left under way.
  void run(const Program& program);
  // Serves other nodes, and runs the programs that they start, until the device throws.
  [[noreturn]] void serve();

  NodeId id() const;  // in its partition
  int size() const;   // of its partition
  NodeId real_id() const;
  int machine_size() const;

  Cycles now() const;
  // Stands for the program's own work. Serving other nodes meanwhile takes extra time.
  void compute(Cycles cycles);
  // A Machine sets this, to make its profile.
  void on_activity(ActivityObserver observer);

  // Messages. Those from one node are matched in the order that it sent them.

  void send(NodeId peer, Tag tag, ByteView bytes, Timeout timeout = {});
  Pending<void> start_send(NodeId peer, Tag tag, ByteView bytes,
                           SendMode mode = SendMode::kStandard);
  // Unacknowledged, and dropped if the peer's queue is full.
  void send_datagram(NodeId peer, Tag tag, ByteView bytes, Timeout timeout = {});

  Message receive(NodeId source = kAnyNode, Tag tag = kAnyTag, Timeout timeout = {});
  Envelope receive_into(NodeId source, Tag tag, WritableBytes buffer, Timeout timeout = {});
  Pending<Message> start_receive(NodeId source = kAnyNode, Tag tag = kAnyTag);
  Pending<Envelope> start_receive_into(NodeId source, Tag tag, WritableBytes buffer);

  // Describe the message that a receive would take, and leave it.
  Envelope probe(NodeId source = kAnyNode, Tag tag = kAnyTag, Timeout timeout = {});
  std::optional<Envelope> try_probe(NodeId source = kAnyNode, Tag tag = kAnyTag);

  // The peer receives a request as it does any message. Only this call can take its reply.
  Message request(NodeId peer, Tag tag, ByteView bytes, Timeout timeout = {});
  Pending<Message> start_request(NodeId peer, Tag tag, ByteView bytes);
  void reply(const Envelope& request, ByteView bytes, Timeout timeout = {});

  // Returns the index of the first operation that is ready. Inactive ones are skipped.
  std::size_t wait_any(const std::vector<Waitable*>& operations, Timeout timeout = {});

  // Remote memory. A list is for one peer; after a piece fails, the rest are skipped.

  Region register_memory(std::size_t bytes, Access access = Access::kReadWrite);  // zeros
  Region register_memory(ByteView contents, Access access = Access::kReadWrite);

  void put(RegionHandle region, std::size_t offset, ByteView bytes, Timeout timeout = {});
  void put(const std::vector<PutPiece>& pieces, Timeout timeout = {});
  Pending<void> start_put(RegionHandle region, std::size_t offset, ByteView bytes);
  Pending<void> start_put(const std::vector<PutPiece>& pieces);

  Bytes get(RegionHandle region, std::size_t offset, std::size_t bytes, Timeout timeout = {});
  void get(const std::vector<GetPiece>& pieces, Timeout timeout = {});
  Pending<void> start_get(RegionHandle region, std::size_t offset, WritableBytes buffer);
  Pending<void> start_get(const std::vector<GetPiece>& pieces);

  // Orders. They name nodes by their real numbers, and a satellite's program may give none.

  void signal(NodeId node, Signal signal, std::uint32_t parameter = 0, Timeout timeout = {});
  ProgramState sense(NodeId node, Timeout timeout = {});
  // `entry` is a handler's number on a native node, and a function's address on a RISC-V one.
  std::uint32_t call(NodeId node, std::uint32_t entry,
                     const std::vector<std::uint32_t>& arguments = {}, Timeout timeout = {});

  // A handler interrupts the program, so it may not wait. It stays until it is replaced, or the
  // node is reset or allocated: one that outlives its program must own what it uses.
  void on_external_call(ExternalCallHandler handler);
  void on_call(std::uint32_t entry, CallHandler handler);
  void wait_until(const std::function<bool()>& handlers_are_done, Timeout timeout = {});
  // What Signal::kStart runs. It stays until it is replaced.
  void on_start(SatelliteProgram program);

  // Membership. Until the program ends or watches others, a wait on one of these peers fails once
  // it is lost. It needs the partition of the whole machine.

  void watch(const std::vector<NodeId>& peers, MembershipHandler on_change = {},
             Heartbeat heartbeat = {});
  bool alive(NodeId peer) const;  // true unless it is watched and lost

  // Partitions. Members are given by real number, in the order of their numbers inside.

  Partition allocate(int satellites, Timeout timeout = {});  // the lowest free nodes but this one
  Partition allocate(const std::vector<NodeId>& members, Timeout timeout = {});

  // The memory from kProgramAddress on that hosts load and poke. The driver keeps the rest.
  std::uint32_t program_memory_bytes() const;
  Bytes read_memory(Address address, std::size_t bytes);
  void write_memory(Address address, ByteView bytes);
  Bytes image();  // the image that was last loaded and verified here

 private:
  friend class driver::Collective;
  friend class driver::TaggedEndpoint;
  friend class driver::LinkNews;

  driver::Engine& enter();

  std::shared_ptr<driver::Engine> engine_;
};

}  // namespace weft
