// Connects a verilated weft_router to the wires, once it has loaded its tables.
#include <fmt/core.h>

#include <bit>

#include "fabric/switch_kind.hpp"
#include "parts/router/flit_model.hpp"
#include "parts/switch_parts.hpp"

namespace weft {
namespace {

class RouterPart final : public Part {
 public:
  explicit RouterPart(const SwitchOrder& order)
      : model_{"router", router_kind().instance_name(order.id), order.routes.topology(),
               order.models},
        socket_{order.socket},
        options_{*order.routes.topology().routers()},
        ports_{FlitModel::router_ports(order.routes.topology())} {
    const RouteTables& tables = *order.routes.tables();
    *model_->reset = 1;
    model_->settings[0] = tables.adaptive_vcs();
    for (int node = 0; node < order.routes.topology().nodes(); ++node) {
      write_row(node, [&](PortId port, int vc) {
        return tables.by_destination({order.id, port}, vc, {node});
      });
    }
    for (int draw = 0; draw < tables.draws(); ++draw) {
      write_row(draw | kByDraw, [&](PortId port, int vc) {
        return tables.by_draw({order.id, port}, vc, draw);
      });
    }
    model_->settings[1] = 0;
  }

  bool tick(const Wires& now, Wires& next) override {
    if (socket_.rule.skip(apply(now) && *model_->idle != 0)) return false;
    model_->clock();
    for (int port = 0; port < std::ssize(socket_.slots); ++port) {
      const PortSlots slots = socket_.slots[port];
      model_.drive_link(port, next, slots);
      for (VcMask credits = now.credit[slots.tx]; credits != 0; credits &= credits - 1) {
        --credits_out_[port][std::countr_zero(credits)];
      }
      if (const Flit& sent = next.flits[slots.tx]; sent.valid) ++credits_out_[port][sent.vc];
    }
    return true;
  }

  bool still() const override { return socket_.rule.still(); }

  void present(const Wires& now) override {
    apply(now);
    model_->settle();
  }

  OutputChannels outputs_without_credit() const override {
    OutputChannels channels{};
    for (int port = 0; port < std::ssize(socket_.slots); ++port) {
      for (int vc = 0; vc < options_.vcs; ++vc) {
        channels[port] |= (credits_out_[port][vc] == options_.depth ? 1U : 0U) << vc;
      }
    }
    return channels;
  }

 private:
  static constexpr std::uint32_t kWrite = 1U << 16U;
  static constexpr std::uint32_t kByDraw = 1U << 17U;

  // One cycle at the table's port, which takes the entry of every input channel.
  template <typename EntryOf>
  void write_row(std::uint32_t address, EntryOf entry_of) {
    const int vcs = options_.vcs;
    const int channels = ports_ * vcs;
    std::uint32_t* entries = model_->settings + 2;
    std::fill_n(entries, (channels * channels + 31) / 32, 0);
    for (int input = 0; input < std::ssize(socket_.slots) * vcs; ++input) {
      if (socket_.slots[input / vcs].rx == kUncabled) continue;
      const OutputChannels outputs = entry_of(PortId{input / vcs}, input % vcs);
      for (int port = 0; port < std::ssize(socket_.slots); ++port) {
        for (unsigned mask = outputs[port] & ((1U << vcs) - 1); mask != 0; mask &= mask - 1) {
          const int bit = input * channels + port * vcs + std::countr_zero(mask);
          entries[bit / 32] |= 1U << bit % 32;
        }
      }
    }
    model_->settings[1] = address | kWrite;
    model_->clock();
  }

  // Returns whether the inputs rest.
  bool apply(const Wires& now) {
    bool quiet = !socket_.pins.reset;
    *model_->reset = socket_.pins.reset;
    for (int port = 0; port < std::ssize(socket_.slots); ++port) {
      quiet &= model_.apply_link(port, now, socket_.slots[port]);
    }
    return quiet;
  }

  FlitModel model_;
  SwitchSocket socket_;
  RouterOptions options_;
  int ports_;  // of the model
  // The flits seen to leave on each channel, less the credits seen to come back.
  std::array<std::array<int, kMaxVcs>, kMaxRouterPorts> credits_out_{};
};

// Each router's model has two tables, whose entries are rounded up to whole words.
void check_table_memory(const Topology& topology) {
  constexpr double kMostGibibytes = 4;
  const int channels = FlitModel::router_ports(topology) * topology.routers()->vcs;
  const int entry_bytes = (channels + 31) / 32 * 4;
  const double gibibytes =
      2.0 * topology.elements() * topology.nodes() * channels * entry_bytes / (1 << 30);
  if (gibibytes <= kMostGibibytes) return;
  throw InputError{fmt::format(
      "{}'s route tables would take {:.1f} GiB, and may take {}: use fewer virtual channels",
      topology.name(), gibibytes, kMostGibibytes)};
}

}  // namespace

std::unique_ptr<Part> make_router(const SwitchOrder& order) {
  if (order.injectable) throw InputError{"only a wormhole element can be made injectable"};
  check_table_memory(order.routes.topology());
  return std::make_unique<RouterPart>(order);
}

}  // namespace weft
