# weft_fst_reader gives <gtkwave/fstapi.h>, with which tests read waveforms back.

if(EXISTS ${VERILATOR_ROOT}/include/gtkwave/fstapi.h)
  add_library(weft_fst_reader ALIAS weft_verilator)
  return()
endif()

# Newer releases of Verilator can only write, so the reader comes from Debian's.
find_path(WEFT_FST_READER_DIR gtkwave/fstapi.c PATHS /usr/share/verilator/include REQUIRED)
file(CONFIGURE OUTPUT fst_reader.cpp CONTENT [[
#define FST_CONFIG_INCLUDE "fst_config.h"
#include <gtkwave/fastlz.c>
#include <gtkwave/fstapi.c>
]])
add_library(weft_fst_reader STATIC ${CMAKE_CURRENT_BINARY_DIR}/fst_reader.cpp)
# Searched last, for that folder also holds the older verilated.h.
target_compile_options(weft_fst_reader PUBLIC -idirafter${WEFT_FST_READER_DIR} PRIVATE -O0 -w)
target_link_libraries(weft_fst_reader PRIVATE lz4 ZLIB::ZLIB)
