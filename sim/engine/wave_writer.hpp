// Writes a waveform with Verilator's FST writer, which ignores every write that fails.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "weft/topology/types.hpp"

class VerilatedFstC;

namespace weft {

// A waveform that cannot be written whole is removed, with a message on stderr. It cannot throw
// instead, for most of the file is written as the network is destroyed.
class WaveWriter {
 public:
  explicit WaveWriter(std::filesystem::path file);  // throws InputError
  ~WaveWriter();                                    // completes the file
  WaveWriter(const WaveWriter&) = delete;
  WaveWriter& operator=(const WaveWriter&) = delete;

  VerilatedFstC* fst() const { return fst_.get(); }  // for the models to join, before open()

  void open();
  void record(Cycles time);

 private:
  template <typename Write>
  void checked(Write write);
  void give_up(std::string_view reason);

  std::filesystem::path file_;
  std::unique_ptr<VerilatedFstC> fst_;  // null once it has been given up
};

}  // namespace weft
