#include "parts/riscv/riscv_node_part.hpp"

#include <RiscvNodeModel.h>
#include <RiscvNodeModel___024root.h>
#include <fmt/core.h>

#include <bit>
#include <utility>

#include "engine/model_builder.hpp"
#include "parts/link/node_link.hpp"
#include "weft/firmware/riscv/memory_map.hpp"

namespace weft {
namespace {

// A port that is an array is a C array or a class, as Verilator's version has it.
auto channels_of(const auto& port) { return std::span<const QData, 5>{&port[0], 5}; }

// Unpacks what weft_sim_riscv_node's channel() makes.
AxiWires axi_wires(std::span<const QData, 5> channels) {
  AxiWires wires;
  const auto unpack = [&](auto& channel, QData bits, auto payload) {
    channel.valid = bits >> 63U != 0;
    channel.ready = (bits >> 62U & 1U) != 0;
    if (channel.valid)
      channel.payload =
          payload(static_cast<std::uint32_t>(bits), static_cast<std::uint16_t>(bits >> 32U));
  };
  const auto address = [](std::uint32_t word, unsigned side) {
    return AxiAddress{
        word, static_cast<std::uint8_t>(side), static_cast<std::uint8_t>(side >> 8U & 7U),
        static_cast<std::uint8_t>(side >> 11U & 3U), static_cast<std::uint8_t>(side >> 13U)};
  };
  unpack(wires.aw, channels[0], address);
  unpack(wires.w, channels[1], [](std::uint32_t word, unsigned side) {
    return AxiWriteBeat{word, static_cast<std::uint8_t>(side & 15U), side >> 4U != 0};
  });
  unpack(wires.b, channels[2], [](std::uint32_t, unsigned side) { return AxiResponse(side); });
  unpack(wires.ar, channels[3], address);
  unpack(wires.r, channels[4], [](std::uint32_t word, unsigned side) {
    return AxiReadBeat{word, AxiResponse(side & 3U), side >> 4U != 0};
  });
  return wires;
}

}  // namespace

RiscvNodePart::RiscvNodePart(const NodeSocket& socket, RiscvNode& node)
    : model_{socket.models.build_traced<RiscvNodeModel>(fmt::format("node{}", socket.id.value))},
      node_{node},
      slots_{socket.slots},
      pins_{socket.pins},
      rule_{socket.rule},
      now_{socket.now} {
  auto& words =
      model_->rootp->weft_sim_riscv_node__DOT__node__DOT__body__DOT__ram__DOT__words_q.m_storage;
  static_assert(sizeof(words) == kRiscvRamBytes && std::endian::native == std::endian::little);
  node_.ram_ = std::as_writable_bytes(std::span{words});
}

RiscvNodePart::~RiscvNodePart() = default;

bool RiscvNodePart::tick(const Wires& now, Wires& next) {
  RiscvNodeModel& model = *model_;
  const bool alarm_rings =
      model.alarm_set_o &&
      static_cast<std::int32_t>(static_cast<std::uint32_t>(now_.value) - model.alarm_o) >= 0;
  const bool resting = link_rests(now, slots_) && !pins_.reset && !pins_.service_in &&
                       !node_.start_pressed_ && !alarm_rings;
  // The node is not clocked while it waits for its alarm, but time may not jump past that.
  if (rule_.skip(resting && model.idle_o)) return model.alarm_set_o;

  const AddressRange watched = node_.watched_;
  if (model.dma_write_o && model.dma_address_o + 4 > watched.first &&
      model.dma_address_o < watched.first + watched.bytes) {
    node_.last_write_ = now_ + Cycles{1};
  }
  if (pins_.reset && !model.rst_i) node_.fault_.clear();
  check_axi(lite_, channels_of(model.lite_o));
  check_axi(memory_, channels_of(model.memory_o));
  apply(now);
  clock_model(model);
  node_.start_pressed_ = false;
  if (model.halted_o && !pins_.reset && node_.fault_.empty()) {
    node_.fault_ = fmt::format("its firmware has faulted: was the RAM below {:#x} overwritten?",
                               riscv::kProgramAddress);
  }
  pins_.starting |= pins_.reset;
  if (model.output_valid_o) record_output(model.output_kind_o, model.output_value_o);

  pins_.service_out = model.service_o;
  pins_.link_up = model.link_up_o;
  drive_link(model, slots_, next);
  return true;
}

bool RiscvNodePart::still() const { return rule_.still() && !model_->alarm_set_o; }

void RiscvNodePart::present(const Wires& now) {
  apply(now);
  model_->eval();
}

void RiscvNodePart::apply(const Wires& now) {
  RiscvNodeModel& model = *model_;
  model.rst_i = pins_.reset;
  model.service_i = pins_.service_in;
  model.time_i = now_.value;
  model.start_i = node_.start_pressed_;
  apply_link(now, slots_, model);
}

void RiscvNodePart::check_axi(AxiPort& port, std::span<const std::uint64_t, 5> channels) {
  const bool any_valid =
      (channels[0] | channels[1] | channels[2] | channels[3] | channels[4]) >> 63U != 0;
  const bool was_active = std::exchange(port.active, any_valid || pins_.reset);
  if (!was_active && !port.active) return;
  const char* rule = port.checker.check(axi_wires(channels), pins_.reset);
  if (rule == nullptr || !node_.fault_.empty()) return;
  node_.fault_ =
      fmt::format("its {} port broke a rule in cycle {}: {}", port.name, now_.value, rule);
}

void RiscvNodePart::record_output(std::uint32_t kind, std::uint32_t value) {
  using riscv::Output;
  constexpr auto kFirstMark = static_cast<std::uint32_t>(Output::kFirstMark);
  switch (Output{kind}) {
    case Output::kConsole:
      node_.console_ += static_cast<char>(value);
      break;
    case Output::kReady:
      pins_.starting = riscv::StartUp{value} != riscv::StartUp::kOk;
      break;
    case Output::kBegun:
      node_.replacing_ = false;
      node_.exit_status_.reset();
      node_.trap_address_.reset();
      break;
    case Output::kExit:
      if (!node_.replacing_) node_.exit_status_ = value;
      break;
    case Output::kTrap:
      if (!node_.replacing_) node_.trap_address_ = value;
      break;
    default:
      if (kind >= kFirstMark) node_.marks_.push_back({kind - kFirstMark, value, now_ + Cycles{1}});
  }
}

}  // namespace weft
