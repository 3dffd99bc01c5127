#include "weft/sim/service.hpp"

namespace weft {
namespace {

constexpr int kDataBits = 16;
constexpr int kAddressBits = 10;
constexpr int kRequestBits = 2 + kAddressBits + kDataBits;

static_assert(ServiceAddress{ElementRegister::kRestart} == CrossbarRegister::kRestart);

std::uint32_t frame(const ServiceRequest& request) {
  const std::uint32_t start_and_write = request.write ? 0b11U : 0b10U;
  const auto address = request.address.value & ((1U << kAddressBits) - 1);
  return (start_and_write << kAddressBits | address) << kDataBits | request.write.value_or(0);
}

}  // namespace

ServiceExchange::ServiceExchange(const ServiceRequest& request)
    : request_{frame(request)},
      bits_left_{kRequestBits},
      // A restart resets the port before it can answer.
      answered_{!(request.write && request.address == ElementRegister::kRestart)} {}

bool ServiceExchange::next(bool service_out) {
  if (bits_left_ > 0) return (request_ >> --bits_left_ & 1U) != 0;
  reply_ = reply_ << 1U | (service_out ? 1U : 0U);
  return false;
}

bool ServiceExchange::done() const {
  return answered_ ? reply_ >> kDataBits != 0 : bits_left_ == 0;
}

}  // namespace weft
