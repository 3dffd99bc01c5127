// Nearly every line of a subcommand's output names the report library's types, so they need no
// prefix here.
#pragma once

#include "report/results.hpp"
#include "report/terminal.hpp"

namespace weft::cli {
using namespace report;
}
