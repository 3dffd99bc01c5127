// Files on tape and on disk servers, and a client's way to them. A file is striped block by block,
// and the next server keeps a second copy of each, so any one server may die.
#pragma once

#include <array>
#include <compare>
#include <functional>
#include <vector>

#include "weft/host_driver/node.hpp"

namespace weft::staging {

inline constexpr std::size_t kBlockBytes = 1024;
inline constexpr int kBlocksPerFile = 8;
inline constexpr int kOneFileOnTapeIn = 4;  // the others are on disk from the start

inline constexpr Heartbeat kHeartbeat{.period = Cycles{50'000}, .patience = Cycles{20'000}};

struct BlockId {
  int file = 0;
  int index = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>
  auto operator<=>(const BlockId&) const = default;
};

Bytes contents_of(BlockId block);  // as it was recorded

// What is assumed of disks and tapes. Their servers spend these times in compute().
struct Drives {
  Cycles disk_block;
  Cycles tape_mount;
  Cycles tape_block;
};

// Of every eight nodes, one is a tape server, three are disk servers and four are CPU servers.
struct Site {
  Site(int nodes, Drives its_drives);

  std::array<NodeId, 2> replicas_of(BlockId block) const;

  Drives drives;
  std::vector<NodeId> tapes;
  std::vector<NodeId> disks;
  std::vector<NodeId> cpus;
};

// These serve until they are stopped. At first the disks hold only `files_on_disk`.
void serve_disk(Node& node, const Site& site, const std::vector<int>& files_on_disk);
void serve_tape(Node& node, const Site& site);
void stop_servers(Node& node, const Site& site);

// A client must watch() the disks. Then a read from one that dies ends in a TransferError, and the
// next goes to the other copy.
Pending<Message> start_read(Node& node, const Site& site, BlockId block);
// Has a file copied from tape to the disks.
Pending<Message> start_staging(Node& node, const Site& site, int file);

}  // namespace weft::staging
