#include "weft/systemc/machine_module.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <mutex>
#include <utility>

#include "cluster/adapter_network.hpp"

namespace weft::systemc {
namespace {

using sc_core::sc_time;

// Turns each beat on an adapter's AXI4 port into a transaction.
class SocketPort final : public MemoryPort {
 public:
  SocketPort(MachineModule::MemorySocket& socket, const sc_time& period)
      : socket_{socket}, period_{period} {}

  Reply read(std::uint32_t address, std::span<std::byte> bytes) override {
    return transport(tlm::TLM_READ_COMMAND, address, bytes);
  }
  Reply write(std::uint32_t address, std::span<std::byte> bytes) override {
    return transport(tlm::TLM_WRITE_COMMAND, address, bytes);
  }

 private:
  Reply transport(tlm::tlm_command command, std::uint32_t address, std::span<std::byte> bytes) {
    if (socket_.size() == 0) return {AxiResponse::kDecodeError};
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(bytes.data()));
    payload.set_data_length(bytes.size());
    payload.set_streaming_width(bytes.size());
    sc_time delay;
    socket_->b_transport(payload, delay);

    const auto extra = delay.value() == 0 ? 0 : (delay.value() - 1) / period_.value();
    const bool unmapped = payload.get_response_status() == tlm::TLM_ADDRESS_ERROR_RESPONSE;
    const AxiResponse error = unmapped ? AxiResponse::kDecodeError : AxiResponse::kSlaveError;
    return {payload.is_response_ok() ? AxiResponse::kOkay : error,
            Cycles{static_cast<std::int64_t>(extra)}};
  }

  MachineModule::MemorySocket& socket_;
  sc_time period_;
};

// Where callers leave a register access for the clock's thread, which alone touches the hardware.
struct RegisterSlot {
  sc_core::sc_mutex mutex;
  std::optional<RegisterAccess> waiting;
  bool under_way = false;
  sc_core::sc_event answered;
};

tlm::tlm_response_status check_shape(const tlm::tlm_generic_payload& payload) {
  if (!payload.is_read() && !payload.is_write()) return tlm::TLM_COMMAND_ERROR_RESPONSE;
  if (payload.get_address() >= kRegisterSpaceBytes) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  if (payload.get_byte_enable_ptr()) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  if (payload.get_data_length() != kWordBytes || payload.get_streaming_width() < kWordBytes) {
    return tlm::TLM_BURST_ERROR_RESPONSE;
  }
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace

struct MachineModule::State {
  sc_time period;
  std::deque<SocketPort> ports;
  std::deque<RegisterSlot> slots;
  std::unique_ptr<AdapterNetwork> hardware;
  sc_core::sc_event asked;
};

MachineModule::MachineModule(const sc_core::sc_module_name& name, const Topology& topology,
                             const Routes& routes, const sc_time& period, SimOptions options,
                             const BusTiming& timing)
    : sc_module{name},
      registers{"registers", static_cast<std::size_t>(topology.nodes())},
      memory{"memory", registers.size()},
      interrupt{"interrupt", registers.size()},
      state_{std::make_unique<State>()} {
  if (period.value() < 2) throw InputError{"a cycle must last at least twice the time resolution"};
  state_->period = period;
  for (int node = 0; node < topology.nodes(); ++node) {
    registers[node].register_b_transport(this, &MachineModule::access_register, node);
    state_->ports.emplace_back(memory[node], period);
    state_->slots.emplace_back();
  }
  options.threads = 1;
  state_->hardware = std::make_unique<AdapterNetwork>(
      topology, routes, options, timing,
      [this](NodeId node) -> MemoryPort& { return state_->ports[node.value]; });

  constexpr std::size_t kStackBytes = 1U << 20U;  // the models and the memories run on it
  SC_THREAD(clock);
  set_stack_size(kStackBytes);
}

MachineModule::~MachineModule() = default;

void MachineModule::access_register(int node, tlm::tlm_generic_payload& payload, sc_time& delay) {
  payload.set_response_status(check_shape(payload));
  if (!payload.is_response_ok()) return;
  if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(std::exchange(delay, sc_core::SC_ZERO_TIME));

  RegisterAccess access{static_cast<std::uint32_t>(payload.get_address()),
                        payload.get_extension<Privileged>() != nullptr};
  if (payload.is_write()) std::memcpy(&access.write.emplace(), payload.get_data_ptr(), kWordBytes);

  RegisterSlot& slot = state_->slots[node];
  const std::lock_guard lock{slot.mutex};
  slot.waiting = access;
  state_->asked.notify();
  sc_core::wait(slot.answered);

  const RegisterReply reply = state_->hardware->bus({node}).reply();
  if (reply.kind != RegisterReply::Kind::kDone) {
    payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
  } else if (payload.is_read()) {
    std::memcpy(payload.get_data_ptr(), &reply.value, kWordBytes);
  }
}

// A cycle is simulated at its middle, and its results appear at its end. So what other processes do
// on the boundaries does not depend on the order in which the kernel runs them.
void MachineModule::clock() {
  const auto period = state_->period.value();
  const auto wait_for_phase = [&](sc_time::value_type phase) {
    const auto late = (sc_core::sc_time_stamp().value() + period - phase) % period;
    wait(sc_time::from_value(period - late));
  };
  const auto asks = [](const RegisterSlot& slot) { return slot.waiting.has_value(); };
  Network& network = state_->hardware->network();
  for (;;) {
    while (network.still() && std::ranges::none_of(state_->slots, asks)) wait(state_->asked);
    wait_for_phase(period / 2);
    if (network.idle()) {
      network.skip_to({static_cast<std::int64_t>(sc_core::sc_time_stamp().value() / period)});
    }
    start_accesses();
    state_->hardware->step();
    wait_for_phase(0);
    publish();
  }
}

void MachineModule::start_accesses() {
  for (int node = 0; node < std::ssize(state_->slots); ++node) {
    RegisterSlot& slot = state_->slots[node];
    if (!slot.waiting) continue;
    state_->hardware->bus({node}).start(*slot.waiting);
    slot.waiting.reset();
    slot.under_way = true;
  }
}

void MachineModule::publish() {
  for (int node = 0; node < std::ssize(state_->slots); ++node) {
    const NodeBus& bus = state_->hardware->bus({node});
    if (interrupt[node].size() > 0) interrupt[node]->write(bus.interrupt);
    RegisterSlot& slot = state_->slots[node];
    if (!slot.under_way || bus.busy()) continue;
    slot.under_way = false;
    slot.answered.notify(sc_core::SC_ZERO_TIME);  // by when the interrupt has its new value
  }
}

}  // namespace weft::systemc
