#include "weft/systemc/tlm_device.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "axi/axi_wires.hpp"
#include "weft/systemc/privileged.hpp"

namespace weft::systemc {
namespace {

// A target must not change the data of a write, so constant bytes are safe in one.
struct Transaction : tlm::tlm_generic_payload {
  Transaction(tlm::tlm_command command, Address address, std::span<const std::byte> bytes) {
    set_command(command);
    set_address(address);
    set_data_ptr(reinterpret_cast<unsigned char*>(const_cast<std::byte*>(bytes.data())));
    set_data_length(bytes.size());
    set_streaming_width(bytes.size());
  }

  void check(const char* device, const char* target) const {
    if (is_response_ok()) return;
    throw BusError{fmt::format("{}: {} {} {:#x} failed with {}", device,
                               is_read() ? "reading" : "writing", target, get_address(),
                               get_response_string())};
  }
};

}  // namespace

TlmDevice::TlmDevice(const sc_core::sc_module_name& name, const sc_core::sc_time& period,
                     std::uint32_t memory_bytes)
    : sc_module{name}, period_{period}, memory_bytes_{memory_bytes} {
  if (period == sc_core::SC_ZERO_TIME) throw InputError{"a cycle must take some time"};
}

void TlmDevice::access_register(tlm::tlm_command command, std::uint32_t offset,
                                std::uint32_t& value, Privilege privilege) {
  Transaction transaction{command, offset, std::as_bytes(std::span{&value, 1})};
  if (privilege == Privilege::kSystem) transaction.set_extension(new Privileged);  // it owns that
  sc_core::sc_time delay;
  registers->b_transport(transaction, delay);
  if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(delay);
  transaction.check(name(), "register");
}

std::uint32_t TlmDevice::read_register(std::uint32_t offset, Privilege privilege) {
  std::uint32_t value = 0;
  access_register(tlm::TLM_READ_COMMAND, offset, value, privilege);
  return value;
}

void TlmDevice::write_register(std::uint32_t offset, std::uint32_t value, Privilege privilege) {
  access_register(tlm::TLM_WRITE_COMMAND, offset, value, privilege);
}

void TlmDevice::check_range(Address address, std::size_t bytes) const {
  if (address <= memory_bytes_ && bytes <= memory_bytes_ - address) return;
  throw BusError{fmt::format("{}: {} bytes at {:#x} do not fit in its memory, which ends at {:#x}",
                             name(), bytes, address, memory_bytes_)};
}

void TlmDevice::access_memory(tlm::tlm_command command, Address address,
                              std::span<const std::byte> bytes) {
  check_range(address, bytes.size());
  while (!bytes.empty()) {
    const auto count = std::min<std::size_t>(bytes.size(), kWordBytes - address % kWordBytes);
    Transaction transaction{command, address, bytes.first(count)};
    sc_core::sc_time delay;
    memory->b_transport(transaction, delay);
    sc_core::wait(std::max(delay, period_));
    transaction.check(name(), "address");
    address += count;
    bytes = bytes.subspan(count);
  }
}

void TlmDevice::read_memory(Address address, std::span<std::byte> bytes) {
  access_memory(tlm::TLM_READ_COMMAND, address, bytes);
}

void TlmDevice::write_memory(Address address, std::span<const std::byte> bytes) {
  access_memory(tlm::TLM_WRITE_COMMAND, address, bytes);
}

void TlmDevice::map(tlm::tlm_command command, Address address, std::span<const std::byte> bytes) {
  check_range(address, bytes.size());
  while (!bytes.empty()) {
    Transaction transaction{command, address, bytes};
    const std::size_t count = memory->transport_dbg(transaction);
    if (count == 0 || count > bytes.size()) {
      throw BusError{fmt::format("{}: its memory must answer transport_dbg, and did not at {:#x}",
                                 name(), address)};
    }
    address += count;
    bytes = bytes.subspan(count);
  }
}

void TlmDevice::map_in(Address address, std::span<const std::byte> buffer) {
  map(tlm::TLM_WRITE_COMMAND, address, buffer);
}

void TlmDevice::map_out(Address address, std::span<std::byte> buffer) {
  map(tlm::TLM_READ_COMMAND, address, buffer);
}

Cycles TlmDevice::now() const {
  return {static_cast<std::int64_t>(sc_core::sc_time_stamp().value() / period_.value())};
}

bool TlmDevice::wait_for_interrupt(std::optional<Cycles> deadline, const WaitReason& reason) {
  if (interrupt.read() || (deadline && *deadline <= now())) return interrupt.read();
  const auto last_cycle = sc_core::sc_max_time().value() / period_.value();
  reason_ = &reason;
  if (deadline && static_cast<std::uint64_t>(deadline->value) < last_cycle) {
    const auto then = sc_core::sc_time::from_value(deadline->value * period_.value());
    sc_core::wait(then - sc_core::sc_time_stamp(), interrupt.posedge_event());
  } else {
    sc_core::wait(interrupt.posedge_event());
  }
  reason_ = nullptr;
  return interrupt.read();
}

std::optional<std::string> TlmDevice::waiting_for() const {
  if (!reason_) return {};
  return reason_->describe();
}

}  // namespace weft::systemc
