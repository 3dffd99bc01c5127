// Runs `weft` on routers. Each set of a router's parameters is a build of its own, so the tests
// simulate only the default router, with either arbiter, and the two below.
#pragma once

#include <gmock/gmock.h>

#include "cli/weft_program.hpp"

namespace weft::cli {

inline const std::string kEightPortRouter = " --vcs 2 --depth 3 --flit-bytes 1 ";
inline const std::string kThreePortRouter = " --vcs 1 --depth 2 --flit-bytes 9 ";

class RouterProgram : public WeftProgram {
 protected:
  // Every packet on ring:4 goes clockwise. Without the dateline that can deadlock.
  void write_clockwise(const std::string& name, bool with_dateline = true) const {
    folder.write(name, with_dateline ? "* 0 * * 1 0\n0 2 * * 1 1\n* 2 0 * 1 0\n* 2 1 * 1 1\n"
                                     : "* * * * 1 *\n");
  }

  static std::string notices_of(const nlohmann::json& result) {
    return result.at("notices").dump();
  }

  const std::string brief = "sweep --warmup 100 --cycles 600 ";
  const std::string one_load = brief + "--loads 0.2 ";
};

}  // namespace weft::cli
