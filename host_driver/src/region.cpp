#include "weft/host_driver/region.hpp"

#include <fmt/core.h>

#include "engine.hpp"

namespace weft {

Region::Region(std::weak_ptr<driver::Engine> engine,
               std::shared_ptr<driver::Registration> registration)
    : engine_{std::move(engine)}, registration_{std::move(registration)} {}

Region& Region::operator=(Region&& other) noexcept {
  if (this == &other) return *this;
  withdraw();
  engine_ = std::move(other.engine_);
  registration_ = std::move(other.registration_);
  return *this;
}

Region::~Region() { withdraw(); }

// The memory is held until the adapter has stopped writing it.
void Region::withdraw() {
  const auto engine = engine_.lock();
  if (!engine || !registration_) return;
  engine->remote_memory.withdraw(registration_);
}

const driver::Registration& Region::registration() const {
  if (!registration_) throw UsageError{"this region was moved; use the Region that it went to"};
  return *registration_;
}

RegionHandle Region::handle() const {
  const firmware::Region& entry = registration().entry;
  return {driver::Engine::of(engine_)->id(), entry.address, entry.bytes, entry.key()};
}

std::size_t Region::size() const { return registration().entry.bytes; }

Address Region::address_of(std::size_t offset, std::size_t bytes) const {
  if (offset > size() || bytes > size() - offset) {
    throw UsageError{fmt::format("{} bytes at offset {} do not lie in a region of {} bytes", bytes,
                                 offset, size())};
  }
  return registration().entry.address + offset;
}

Bytes Region::read(std::size_t offset, std::size_t bytes) const {
  const Address address = address_of(offset, bytes);
  return driver::Engine::of(engine_)->load(address, bytes);
}

void Region::write(std::size_t offset, ByteView bytes) {
  const Address address = address_of(offset, bytes.size());
  const auto engine = driver::Engine::of(engine_);
  engine->enter();
  engine->store(address, bytes);
}

}  // namespace weft
