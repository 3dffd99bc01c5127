#include "weft/sim/service.hpp"

#include "network/service_scripts.hpp"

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

// Takes one script through its port's two wires.
class ScriptDriver {
 public:
  ScriptDriver(const ServiceScript& script, Network& network) : requests_{&script.requests} {
    std::visit(
        [&](auto target) {
          to_port_ = &network.pins(target).service_in;
          from_port_ = &network.pins(target).service_out;
        },
        script.target);
  }

  // Drives this cycle's bit. False once it is over.
  bool step(int timeout) {
    if (exchange_ && exchange_->done()) {
      replies.push_back(exchange_->reply());
      exchange_.reset();
    }
    if (!exchange_ && replies.size() < requests_->size()) {
      exchange_.emplace((*requests_)[replies.size()]);
      waited_ = 0;
    }
    const bool going = exchange_ && ++waited_ <= timeout;
    *to_port_ = going && exchange_->next(*from_port_);
    return going;
  }

  ServiceReplies replies;

 private:
  const std::vector<ServiceRequest>* requests_;
  bool* to_port_ = nullptr;
  const bool* from_port_ = nullptr;
  std::optional<ServiceExchange> exchange_;
  int waited_ = 0;
};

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

std::vector<ServiceReplies> run_scripts(Network& network, const std::vector<ServiceScript>& scripts,
                                        int timeout, const std::function<void()>& step) {
  std::vector<ScriptDriver> drivers;
  drivers.reserve(scripts.size());
  for (const ServiceScript& script : scripts) drivers.emplace_back(script, network);
  for (;; step()) {
    bool going = false;
    for (ScriptDriver& driver : drivers) going |= driver.step(timeout);
    if (!going) break;
  }

  std::vector<ServiceReplies> replies;
  replies.reserve(scripts.size());
  for (ScriptDriver& driver : drivers) replies.push_back(std::move(driver.replies));
  return replies;
}

}  // namespace weft
