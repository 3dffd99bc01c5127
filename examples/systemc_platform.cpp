// A SystemC platform: two processors, each with its own TLM memory, on the first and last nodes of
// a machine. They run the usual host driver, and exchange messages, a put and a get.
//
//   systemc_platform [--topology SPEC] [--json]
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "weft/host_driver/node.hpp"
#include "weft/systemc/machine_module.hpp"
#include "weft/systemc/tlm_device.hpp"

namespace {

using namespace weft;
using sc_core::sc_module_name;
using sc_core::sc_time;

constexpr std::uint32_t kMemoryBytes = 1U << 20U;
constexpr std::size_t kBlockBytes = 5000;
constexpr double kMostCycles = 1e6;

// Has a port for the processor and one for the adapter.
class Memory : public sc_core::sc_module {
 public:
  explicit Memory(const sc_module_name& name) : sc_module{name} {
    processor_port.register_b_transport(this, &Memory::transport);
    processor_port.register_transport_dbg(this, &Memory::copy);
    adapter_port.register_b_transport(this, &Memory::transport);
  }

  tlm_utils::simple_target_socket<Memory> processor_port{"processor_port"};
  tlm_utils::simple_target_socket<Memory> adapter_port{"adapter_port"};

 private:
  unsigned copy(tlm::tlm_generic_payload& payload) {
    const unsigned length = payload.get_data_length();
    if (payload.get_address() + length > bytes_.size()) return 0;
    unsigned char* const here = bytes_.data() + payload.get_address();
    if (payload.is_read()) std::copy_n(here, length, payload.get_data_ptr());
    if (payload.is_write()) std::copy_n(payload.get_data_ptr(), length, here);
    return length;
  }

  void transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    payload.set_response_status(copy(payload) > 0 ? tlm::TLM_OK_RESPONSE
                                                  : tlm::TLM_ADDRESS_ERROR_RESPONSE);
    delay += sc_time{20, sc_core::SC_NS};
  }

  std::vector<unsigned char> bytes_ = std::vector<unsigned char>(kMemoryBytes);
};

struct Platform {
  Topology topology;
  Routes routes{topology, Routing::kFixed};
  sc_time period{25, sc_core::SC_NS};  // the SP2's 40 MHz
  systemc::MachineModule machine{"machine", topology, routes, period};
};

// A processor and its memory, wired to one node of the machine.
class Board : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Board);

  Board(const sc_module_name& name, Platform& platform, NodeId id, Program program)
      : sc_module{name},
        processor{"processor", platform.period, kMemoryBytes},
        platform_{platform},
        id_{id},
        program_{std::move(program)} {
    processor.registers.bind(platform.machine.registers[id.value]);
    processor.memory.bind(memory_.processor_port);
    processor.interrupt.bind(interrupt_);
    platform.machine.memory[id.value].bind(memory_.adapter_port);
    platform.machine.interrupt[id.value].bind(interrupt_);
    SC_THREAD(run);
    set_stack_size(1U << 20U);
  }

  systemc::TlmDevice processor;
  std::optional<Cycles> finished;

 private:
  void run() {
    Node node{processor, id_, platform_.topology, platform_.routes};
    node.run(program_);
    finished = node.now();
    node.serve();
  }

  Memory memory_{"memory"};
  sc_core::sc_signal<bool> interrupt_{"interrupt"};
  Platform& platform_;
  NodeId id_;
  Program program_;
};

Bytes pattern(std::size_t stride) {
  Bytes bytes(kBlockBytes);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::byte>(i * stride % 251);
  return bytes;
}

int simulate(const std::string& spec, bool json) {
  Platform platform{Topology::parse(spec)};
  const NodeId first{0};
  const NodeId last{platform.topology.nodes() - 1};

  bool got = false;
  bool put = false;
  bool told = false;
  const Board client{"client", platform, first, [&](Node& node) {
                       const auto region = node.receive(last, Tag{1}).as<RegionHandle>();
                       got = node.get(region, 0, kBlockBytes) == pattern(3);
                       node.put(region, 0, pattern(5));
                       node.send(last, Tag{2}, bytes_of("over to you"));
                     }};
  const Board server{"server", platform, last, [&](Node& node) {
                       const Region region = node.register_memory(pattern(3));
                       node.send(first, Tag{1}, bytes_of(region.handle()));
                       told = node.receive(first, Tag{2}).text() == "over to you";
                       put = region.read() == pattern(5);
                     }};
  sc_core::sc_start(kMostCycles * platform.period, sc_core::SC_EXIT_ON_STARVATION);

  Cycles cycles;
  for (const Board* board : {&client, &server}) {
    if (!board->finished) {
      throw HardwareError{std::string{board->name()} + " still waits for " +
                          board->processor.waiting_for().value_or("its bus")};
    }
    cycles = std::max(cycles, *board->finished);
  }
  const bool verified = got && put && told;
  if (json) {
    const nlohmann::ordered_json result{
        {"format", 1}, {"topology", spec}, {"cycles", cycles.value}, {"verified", verified}};
    std::cout << result.dump(2) << '\n';
  } else {
    std::cout << "Nodes 0 and " << last.value << " of " << spec << " moved two messages and two "
              << kBlockBytes << "-byte blocks in " << cycles.value
              << " cycles: " << (verified ? "verified" : "WRONG") << ".\n";
  }
  if (!std::cout.flush()) throw InputError{"cannot write to standard output"};
  return verified ? 0 : 1;
}

}  // namespace

int sc_main(int argc, char** argv) try {
  std::string topology = "sp2:16";
  bool json = false;
  for (int i = 1; i < argc; ++i) {
    const std::string_view flag = argv[i];
    if (flag == "--json") {
      json = true;
    } else if (flag == "--topology" && i + 1 < argc) {
      topology = argv[++i];
    } else {
      throw InputError{"cannot use " + std::string{flag} +
                       ": the flags are --topology SPEC and --json"};
    }
  }
  return simulate(topology, json);
} catch (const std::exception& error) {
  std::cerr << "systemc_platform: " << error.what() << '\n';
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}
