#include "remote_memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "traffic.hpp"

namespace weft::driver {
namespace {

static_assert(kMaxRegions + 1 == adapter::reg::Channel::Region::kEntries);

// The pieces lie end to end in one block.
struct TransferTask final : Task {
  bool finished() const override { return outcome.has_value(); }
  std::string awaited() const override { return "the end of its " + action(); }
  std::size_t abandon() override { return is_put && !finished() ? block->bytes : 0; }
  NodeId awaited_peer() const override { return peer; }
  Activity activity(const Traffic& traffic) const override {
    return traffic.of_request(peer, is_put ? Activity::kSending : Activity::kReceiving);
  }

  Message collect() override {
    if (outcome != Outcome::kOk) throw TransferError{"a " + action(), peer, *outcome};
    Address address = block->address;
    for (const WritableBytes buffer : buffers) {
      device->map_out(address, buffer);
      address += buffer.size();
    }
    return {};
  }

  std::string action() const {
    return fmt::format("{} of {} bytes {} node {}", is_put ? "put" : "get", block->bytes,
                       is_put ? "to" : "from", peer.value);
  }

  Device* device = nullptr;
  NodeId peer;
  bool is_put = false;
  Block block;
  std::vector<WritableBytes> buffers;  // of a get
  std::optional<Outcome> outcome;
};

std::size_t size_of(const PutPiece& piece) { return piece.from.size(); }
std::size_t size_of(const GetPiece& piece) { return piece.into.size(); }

// The peer's adapter checks keys and ranges. An address that would wrap round never reaches it.
template <typename Piece>
std::shared_ptr<TransferTask> start_transfer(const std::vector<Piece>& pieces, Heap& heap,
                                             Outbox& outbox) {
  auto task = std::make_shared<TransferTask>();
  task->is_put = std::is_same_v<Piece, PutPiece>;
  std::size_t total = 0;
  for (const Piece& piece : pieces) total += size_of(piece);
  task->block = heap.allocate(total);
  if (pieces.empty()) {
    task->outcome = Outcome::kOk;
    return task;
  }

  task->peer = pieces.front().region.node;
  Job job{task->peer, {}, task->block, [task](Outcome outcome) { task->outcome = outcome; }};
  Address local = task->block->address;
  for (const Piece& piece : pieces) {
    if (piece.region.node != task->peer) {
      throw UsageError{fmt::format("one list names nodes {} and {}; make a list for each",
                                   task->peer.value, piece.region.node.value)};
    }
    const auto bytes = static_cast<std::uint32_t>(size_of(piece));
    const std::uint32_t above = std::numeric_limits<Address>::max() - piece.region.address;
    if (piece.offset > above || bytes > above - piece.offset) {
      throw TransferError{"a " + task->action(), task->peer, Outcome::kOutOfRegion};
    }
    job.add_transfer(
        {.operation = task->is_put ? firmware::Operation::kPut : firmware::Operation::kGet,
         .local = local,
         .bytes = bytes,
         .remote = piece.region.address + static_cast<std::uint32_t>(piece.offset),
         .key = piece.region.key});
    local += bytes;
  }
  outbox.add(std::move(job));
  return task;
}

}  // namespace

std::uint32_t RemoteMemory::open_offers() {
  const Extent& heap = memory_.offered.extent();
  offers_ = {kMaxRegions, heap.address, heap.bytes, new_secret(), true, false};
  firmware::open_region(bus_, firmware::Channel::kUser, offers_);
  return offers_.key();
}

std::shared_ptr<Registration> RemoteMemory::add_region(const firmware::Region& entry,
                                                       const Block& block) {
  auto region = std::make_shared<Registration>(Registration{entry, block});
  open_.at(entry.number) = region;
  firmware::open_region(bus_, firmware::Channel::kUser, entry);
  return region;
}

std::shared_ptr<Registration> RemoteMemory::open(std::size_t bytes, ByteView contents,
                                                 Access access) {
  const auto unused = std::find(open_.begin(), open_.end(), nullptr);
  if (unused == open_.end()) {
    throw LimitError{fmt::format(
        "a node has at most {} regions at once; destroy one, or put several buffers in one",
        kMaxRegions)};
  }
  const Block block = memory_.general.allocate(bytes);
  bus_.device->map_in(block->address, contents.empty() ? ByteView{Bytes(bytes)} : contents);
  const firmware::Region entry{static_cast<std::uint32_t>(unused - open_.begin()),
                               block->address,
                               block->bytes,
                               new_secret(),
                               access != Access::kWrite,
                               access != Access::kRead};
  return add_region(entry, block);
}

// Heaps fill from the bottom, so the top of one is the likeliest place to be free on every node.
BroadcastBuffer RemoteMemory::choose_broadcast_buffer(std::size_t bytes) {
  const std::uint32_t fitting = memory_.offered.allocate(bytes)->bytes;
  return {memory_.general.last_place_for(fitting), fitting, new_secret()};
}

std::shared_ptr<Registration> RemoteMemory::try_open(const BroadcastBuffer& target) {
  if (open_[BroadcastBuffer::kRegion]) return nullptr;
  const Block block = memory_.general.try_allocate_at(target.address, target.bytes);
  return block ? add_region(target.entry(), block) : nullptr;
}

void RemoteMemory::close_withdrawn() {
  for (; !withdrawn_.empty(); withdrawn_.pop_back()) {
    const std::uint32_t number = withdrawn_.back()->entry.number;
    firmware::close_region(bus_, firmware::Channel::kUser, number);
    open_.at(number).reset();
  }
}

void RemoteMemory::on_new_program() {
  for (const auto& region : open_) {
    if (region) region->of_this_program = false;
  }
}

void RemoteMemory::revoke_programs_regions() {
  for (const auto& region : open_) {
    if (!region || !region->of_this_program) continue;
    region->entry.secret = new_secret();
    firmware::open_region(bus_, firmware::Channel::kUser, region->entry);
    retire({region->block});
  }
}

void RemoteMemory::revoke_withdrawn() {
  for (const auto& region : withdrawn_) retire({region->block});
  close_withdrawn();
}

void RemoteMemory::retire(const std::vector<Block>& blocks) {
  for (const Block& block : blocks) retired_.emplace(fences_, block);
}

// The adapter answers a channel's gets in the order that it admitted them. So once it has answered
// an empty one from this very node, it has read the bytes of all the earlier ones.
void RemoteMemory::fence(NodeId self) {
  if (retired_.empty()) return;
  ++fences_under_way_;
  outbox_.add(
      {self,
       {{.operation = firmware::Operation::kGet, .remote = offers_.address, .key = offers_.key()}},
       {},
       [this, number = fences_++](Outcome outcome) {
         --fences_under_way_;
         if (outcome != Outcome::kOk) return;
         retired_.erase(retired_.begin(), retired_.upper_bound(number));
       }});
}

std::shared_ptr<Task> RemoteMemory::start_put(const std::vector<PutPiece>& pieces) {
  const auto task = start_transfer(pieces, memory_.general, outbox_);
  Address address = task->block->address;
  for (const PutPiece& piece : pieces) {
    bus_.device->map_in(address, piece.from);
    address += piece.from.size();
  }
  return task;
}

std::shared_ptr<Task> RemoteMemory::start_get(const std::vector<GetPiece>& pieces) {
  const auto task = start_transfer(pieces, memory_.general, outbox_);
  task->device = bus_.device;
  for (const GetPiece& piece : pieces) task->buffers.push_back(piece.into);
  return task;
}

}  // namespace weft::driver
