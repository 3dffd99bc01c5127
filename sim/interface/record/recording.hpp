// What the hardware did in a window of time. Times are the network's; `origin` is the user's zero.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weft/host_driver/fault_manager.hpp"
#include "weft/topology/topology.hpp"

namespace weft {

// Consecutive cycles in which a link carried a packet's symbols, flits or credits.
struct Burst {
  Cycles first;
  int symbols = 0;
};

inline void add_cycle(std::vector<Burst>& bursts, Cycles now) {
  if (bursts.empty() || bursts.back().first + Cycles{bursts.back().symbols} != now) {
    bursts.push_back({now});
  }
  ++bursts.back().symbols;
}

// One packet on one link, as it was sent, and in the switch at the link's far end.
struct Crossing {
  enum Flag : unsigned {
    kQueued = 1U << 0U,      // some of it went through the central queue
    kRefused = 1U << 1U,     // by the switch's router
    kMarkedBad = 1U << 2U,   // by the sender
    kCutShort = 1U << 3U,    // by a resynchronisation
    kUnfinished = 1U << 4U,  // the run ended before it went further
    kDamaged = 1U << 5U,     // the link was broken meanwhile
    kOpen = 1U << 6U,        // the run ended before its tail flit was sent
  };

  LinkId link;
  int previous = -1;  // in its packet's crossings
  std::vector<Burst> bursts{};
  std::optional<Cycles> route_read{};  // in a router, when its head came to the front of its buffer
  unsigned flags = 0;
  int vc = 0;

  Cycles first() const { return bursts.front().first; }
  Cycles last() const { return bursts.back().first + Cycles{bursts.back().symbols - 1}; }
};

struct RecordedPacket {
  std::int64_t number = 0;             // in the order of leaving their sources, from the origin
  std::optional<NodeId> source{};      // none for bytes that a fault made up
  std::vector<NodeId> destinations{};  // where its route leads
  std::vector<std::uint8_t> route{};
  std::optional<Cycles> created{};    // a testbench knows this
  std::string_view kind{};            // an adapter's packet has this
  std::vector<Crossing> crossings{};  // by time; a broadcast's branch

  // On routers.
  std::uint32_t tag = 0;
  std::vector<Burst> delivery_credits{};  // which its destination sent, as it took each flit
};

// A value that holds from each change to the next. It is 0 before the first.
struct Change {
  Cycles time;
  int value = 0;
};
using Track = std::vector<Change>;

enum class Condition { kWorking, kBroken, kDiagnostic };

struct Event {
  Cycles time;
  Component where;
  std::string text;
};

struct Recording {
  Topology topology;
  Cycles origin{};
  Cycles first{};
  Cycles last{};
  bool filled = false;               // it ends at `last` because it holds all that it may
  std::optional<Cycles> deadlock{};  // the last cycle in which a flit moved, if packets are stuck

  std::vector<RecordedPacket> packets{};  // by number
  std::optional<std::int64_t> followed{};
  std::vector<Event> events{};  // by time

  std::vector<Track> queue_bytes{};         // of each element
  std::vector<Track> circuits{};            // of each output of a matrix: 1 + its input, or 0
  std::vector<Track> activities{};          // of each node: 1 + its Activity, or 0 if unknown
  std::vector<Track> link_conditions{};     // a Condition each
  std::vector<Track> element_conditions{};  // likewise
  std::vector<Track> node_conditions{};     // likewise

  const RecordedPacket& followed_packet() const {  // if there is one
    return *std::ranges::find(packets, followed, &RecordedPacket::number);
  }
};

}  // namespace weft
