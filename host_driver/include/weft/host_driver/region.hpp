// Memory that other nodes may reach with puts and gets.
#pragma once

#include <cstdint>
#include <memory>

#include "weft/host_driver/bytes.hpp"
#include "weft/host_driver/device.hpp"

namespace weft {

namespace driver {
class Engine;
struct Registration;
}  // namespace driver

inline constexpr int kMaxRegions = 31;  // open at once on a node

// What peers may do.
enum class Access { kRead, kWrite, kReadWrite };

// All that a peer needs to reach a region. It is plain data: send it in a message.
struct RegionHandle {
  NodeId node;
  Address address = 0;
  std::uint32_t bytes = 0;
  std::uint32_t key = 0;
};

struct PutPiece {
  RegionHandle region;
  std::size_t offset = 0;
  ByteView from;
};

struct GetPiece {
  RegionHandle region;
  std::size_t offset = 0;
  WritableBytes into;
};

// A registered memory region. It owns its memory, and once it is destroyed its handle is refused.
class [[nodiscard]] Region {
 public:
  Region(std::weak_ptr<driver::Engine> engine, std::shared_ptr<driver::Registration> registration);
  Region(Region&& other) noexcept = default;
  Region& operator=(Region&& other) noexcept;
  ~Region();

  RegionHandle handle() const;
  std::size_t size() const;

  // The owner's loads and stores, which take time.
  Bytes read() const { return read(0, size()); }
  Bytes read(std::size_t offset, std::size_t bytes) const;
  void write(std::size_t offset, ByteView bytes);

 private:
  const driver::Registration& registration() const;
  Address address_of(std::size_t offset, std::size_t bytes) const;
  void withdraw();

  std::weak_ptr<driver::Engine> engine_;
  std::shared_ptr<driver::Registration> registration_;
};

}  // namespace weft
