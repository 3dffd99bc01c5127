// An adapter's two ways into its registers both answer while it is as busy as it can be.
#include "rig.hpp"

namespace weft::adapter_test {
namespace {

class BusyService : public OnPlatform {};
INSTANTIATE_TEST_SUITE_P(Adapter, BusyService, kFabrics);

// Node 0 floods node 7 with empty datagrams, which find its ring full and are counted. Meanwhile
// node 7 writes its registers without a pause, and such writes go ahead of the service port's.
TEST_P(BusyService, EveryRegisterAnswersUnderTheSmallestPackets) {
  constexpr int kDatagrams = 300;
  constexpr int kLongestAccess = 48;
  constexpr std::uint32_t kAddresses = 0x18;
  Rig rig{GetParam()};
  rig.user(7).enable(false);

  std::uint32_t answered = 0;
  int cycles = 0;
  int slowest = 0;
  ServiceExchange exchange{{ElementRegister{}, {}}};
  rig.each_cycle.emplace_back([&] {
    NodePins& pins = rig.cluster.network().pins(NodeId{7});
    if (exchange.done()) {
      exchange = ServiceExchange{{static_cast<ElementRegister>(++answered % kAddresses), {}}};
      cycles = 0;
    }
    slowest = std::max(slowest, ++cycles);
    pins.service_in = exchange.next(pins.service_out);
  });

  const auto flood = [&] {
    for (int n = 0; n < kDatagrams; ++n) {
      rig.user(0).submit({Operation::kDatagram, 7, 0});
      if (n >= 16) rig.user(0).completion();
    }
  };
  const auto keep_the_port_busy = [&] {
    const Cycles deadline = rig.cluster.now() + kPatience;
    while (rig.count(7, reg::Refusals::kOffset) < kDatagrams && rig.cluster.now() < deadline) {
      for (int n = 0; n < 100; ++n) rig.user(7).write_own(reg::Channel::Interrupts::kOffset, 0);
    }
  };
  rig.together({{0, flood}, {7, keep_the_port_busy}});
  rig.each_cycle.clear();

  EXPECT_EQ(rig.count(7, reg::Refusals::kOffset), kDatagrams);
  EXPECT_GT(answered, 2 * kAddresses);
  EXPECT_LE(slowest, kLongestAccess);
}

}  // namespace
}  // namespace weft::adapter_test
