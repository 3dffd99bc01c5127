// This node's regions, and its puts and gets.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "outbox.hpp"
#include "task.hpp"
#include "weft/firmware/incarnation.hpp"
#include "weft/host_driver/region.hpp"

namespace weft::driver {

struct Registration {
  firmware::Region entry;
  Block block;
  bool of_this_program = true;  // false once another program has begun
};

// Where a broadcast is written. Its packets carry one address and key for all their receivers.
struct BroadcastBuffer {
  static constexpr std::uint32_t kRegion = kMaxRegions - 1;  // the last that a program is given

  Address address = 0;
  std::uint32_t bytes = 0;
  std::uint32_t secret = 0;

  firmware::Region entry() const { return {kRegion, address, bytes, secret, false, true}; }
  std::uint32_t key() const { return entry().key(); }
};

class RemoteMemory {
 public:
  RemoteMemory(DeviceBus bus, NodeId real_id, Memory& memory, Outbox& outbox)
      : bus_{bus},
        memory_{memory},
        outbox_{outbox},
        real_id_{real_id},
        secrets_{firmware::secret_number_at(bus.now())} {}

  // Opens the heap of offered messages for reading, and returns its key. No earlier key fits it.
  std::uint32_t open_offers();

  // `contents` is empty for zeros.
  std::shared_ptr<Registration> open(std::size_t bytes, ByteView contents, Access access);
  // Chooses an address that other nodes are likely to have free. Throws LimitError.
  BroadcastBuffer choose_broadcast_buffer(std::size_t bytes);
  std::shared_ptr<Registration> try_open(
      const BroadcastBuffer& target);  // null if it is not free here
  // For a destructor, which may not touch the device: close_withdrawn() does the work.
  void withdraw(std::shared_ptr<Registration> region) { withdrawn_.push_back(std::move(region)); }
  void close_withdrawn();

  void on_new_program();
  // For a restart. The caller must then await the adapter's writes.
  void revoke_programs_regions();  // gives each a new key
  void revoke_withdrawn();

  // The adapter still answers gets that it accepted before a key was revoked, and they must not
  // read a new incarnation's bytes. So retired memory is held until the next fence ends.
  void retire(const std::vector<Block>& blocks);
  void fence(NodeId self);
  bool fencing() const { return fences_under_way_ > 0; }

  std::shared_ptr<Task> start_put(const std::vector<PutPiece>& pieces);
  std::shared_ptr<Task> start_get(const std::vector<GetPiece>& pieces);

 private:
  std::uint32_t new_secret() { return firmware::secret_of(real_id_.value, ++secrets_); }
  std::shared_ptr<Registration> add_region(const firmware::Region& entry, const Block& block);

  DeviceBus bus_;
  Memory& memory_;
  Outbox& outbox_;
  NodeId real_id_;
  std::uint32_t secrets_;
  std::array<std::shared_ptr<Registration>, kMaxRegions>
      open_{};  // the offers have the next number
  firmware::Region offers_;
  std::multimap<std::uint64_t, Block> retired_;  // by the number of fences begun before
  std::uint64_t fences_ = 0;
  int fences_under_way_ = 0;
  std::vector<std::shared_ptr<Registration>> withdrawn_;
};

}  // namespace weft::driver
