// A serial port at 1 Mbaud, 8N1, that no other Weft program has open.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace weft::serial {

using Clock = std::chrono::steady_clock;
using Octets = std::vector<std::uint8_t>;

class Port {
 public:
  explicit Port(std::string path);  // throws InputError
  ~Port();
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;

  const std::string& path() const { return path_; }

  // These throw BoardError if the port has gone. Bytes that overflow its buffer are silently lost.
  void send(const Octets& bytes);
  Octets receive(Clock::time_point deadline);  // empty only after the deadline

 private:
  void configure();

  std::string path_;
  int file_;
};

}  // namespace weft::serial
