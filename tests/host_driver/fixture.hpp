// Every test of the driver runs unchanged on every fabric.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

#include "weft/sim/machine.hpp"

namespace weft::driver_test {

using testing::HasSubstr;

inline constexpr NodeId kFirst{0};
inline constexpr NodeId kLast{7};
inline constexpr std::size_t kLarge = 3000;  // too long for one packet

class OnFabric : public testing::TestWithParam<const char*> {
 protected:
  Machine make(MachineOptions options = {}) const {
    options.cluster.time_limit = Cycles{2'000'000};
    options.cluster.network.shadows = false;
    return Machine{Topology::parse(GetParam()), std::move(options)};
  }

  static bool on_routers() { return Topology::parse(GetParam()).routers().has_value(); }

  static void run_pair(Machine& machine, const Program& first, const Program& last) {
    machine.run({kFirst, kLast}, [&](Node& node) { (node.id() == kFirst ? first : last)(node); });
  }
  void run_pair(const Program& first, const Program& last) const {
    Machine machine = make();
    run_pair(machine, first, last);
  }
};

class Driver : public OnFabric {};        // 8 nodes
class FaultyDriver : public OnFabric {};  // the same, but routers take no faults
class FullMachine : public OnFabric {};   // 62 or 64

inline std::string fabric_name(const testing::TestParamInfo<const char*>& info) {
  const std::string spec = info.param;
  return spec.starts_with("crossbar") ? "Crossbar" : spec.starts_with("torus") ? "Torus" : "Omega";
}
INSTANTIATE_TEST_SUITE_P(On, Driver, testing::Values("crossbar:8", "sp2:8", "torus:4x2"),
                         fabric_name);
INSTANTIATE_TEST_SUITE_P(On, FaultyDriver, testing::Values("crossbar:8", "sp2:8"), fabric_name);
INSTANTIATE_TEST_SUITE_P(On, FullMachine, testing::Values("crossbar:62", "sp2:64", "torus:8x8"),
                         fabric_name);

inline Bytes pattern(std::size_t size, std::size_t seed = 0) {
  std::minstd_rand random{seed * 7919 + size + 1};
  Bytes bytes(size);
  for (std::byte& byte : bytes) byte = std::byte(random() >> 8U);
  return bytes;
}

// The error that `action` must throw.
template <typename Error, typename Action>
std::optional<Error> caught(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  ADD_FAILURE() << "nothing was thrown";
  return std::nullopt;
}

template <typename Error>
std::string complaint(const std::function<void()>& action) {
  const auto error = caught<Error>(action);
  return error ? error->what() : "";
}

inline void refuses(const std::function<void()>& call, const char* reason) {
  EXPECT_THAT(complaint<UsageError>(call), HasSubstr(reason));
}

inline Outcome outcome_of(const std::function<void()>& action) {
  const auto error = caught<TransferError>(action);
  return error ? error->outcome() : Outcome::kOk;
}

inline OrderStatus status_of(const std::function<void()>& action) {
  const auto error = caught<OrderError>(action);
  return error ? error->status() : OrderStatus::kOk;
}

}  // namespace weft::driver_test
