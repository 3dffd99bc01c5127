#include "storage.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace weft::staging {
namespace {

constexpr Tag kRead{1};   // a BlockId
constexpr Tag kWrite{2};  // a BlockId, and then the block
constexpr Tag kStage{3};  // a file's number
constexpr Tag kShutDown{4};

// Runs `action`, and ignores its failure if the server that it addresses has died.
void unless_lost(const std::function<void()>& action) {
  try {
    action();
  } catch (const TransferError& error) {
    if (error.outcome() != Outcome::kUnreachable) throw;
  }
}

void copy_to_disks(Node& node, const Site& site, int file) {
  node.compute(site.drives.tape_mount);
  std::vector<Pending<Message>> writes;
  for (BlockId block{file, 0}; block.index < kBlocksPerFile; ++block.index) {
    node.compute(site.drives.tape_block);
    Bytes request = contents_of(block);
    request.insert(request.begin(), bytes_of(block).begin(), bytes_of(block).end());
    for (const NodeId disk : site.replicas_of(block)) {
      unless_lost([&] { writes.push_back(node.start_request(disk, kWrite, request)); });
    }
  }
  for (auto& write : writes) unless_lost([&] { write.wait(); });
}

}  // namespace

Bytes contents_of(BlockId block) {
  std::minstd_rand random(block.file * kBlocksPerFile + block.index + 1);
  Bytes bytes(kBlockBytes);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random() >> 8U);
  return bytes;
}

Site::Site(int nodes, Drives its_drives) : drives{its_drives} {
  const int first_disk = (nodes + 7) / 8;
  const int first_cpu = first_disk + std::max(2, 3 * nodes / 8);
  for (NodeId id{0}; id.value < nodes; ++id.value) {
    (id.value < first_disk ? tapes : id.value < first_cpu ? disks : cpus).push_back(id);
  }
}

std::array<NodeId, 2> Site::replicas_of(BlockId block) const {
  const std::size_t stripe = block.file * kBlocksPerFile + block.index;
  return {disks[stripe % disks.size()], disks[(stripe + 1) % disks.size()]};
}

void serve_disk(Node& node, const Site& site, const std::vector<int>& files_on_disk) {
  std::map<BlockId, Bytes> disk;
  for (const int file : files_on_disk) {
    for (BlockId block{file, 0}; block.index < kBlocksPerFile; ++block.index) {
      const auto replicas = site.replicas_of(block);
      if (std::ranges::count(replicas, node.id()) > 0) disk[block] = contents_of(block);
    }
  }
  for (Message request; (request = node.receive()).tag != kShutDown;) {
    node.compute(site.drives.disk_block);
    const auto block = value_of<BlockId>(ByteView{request.bytes}.first(sizeof(BlockId)));
    if (request.tag == kRead) {
      node.reply(request, disk.at(block));
    } else {
      disk[block].assign(request.bytes.begin() + sizeof(BlockId), request.bytes.end());
      node.reply(request, {});
    }
  }
}

void serve_tape(Node& node, const Site& site) {
  node.watch(site.disks, {}, kHeartbeat);
  for (Message request; (request = node.receive()).tag != kShutDown;) {
    copy_to_disks(node, site, request.as<int>());
    node.reply(request, {});
  }
}

void stop_servers(Node& node, const Site& site) {
  for (const NodeId tape : site.tapes) node.send(tape, kShutDown, {});
  for (const NodeId disk : site.disks) unless_lost([&] { node.send(disk, kShutDown, {}); });
}

Pending<Message> start_read(Node& node, const Site& site, BlockId block) {
  const auto [first, second] = site.replicas_of(block);
  return node.start_request(node.alive(first) ? first : second, kRead, bytes_of(block));
}

Pending<Message> start_staging(Node& node, const Site& site, int file) {
  const NodeId tape = site.tapes[file / kOneFileOnTapeIn % site.tapes.size()];
  return node.start_request(tape, kStage, bytes_of(file));
}

}  // namespace weft::staging
