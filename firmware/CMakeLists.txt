# The portable firmware is headers alone, so that each processor's bus is inlined.
add_library(weft_firmware INTERFACE)
target_include_directories(weft_firmware INTERFACE
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(weft_firmware INTERFACE cxx_std_20)

if(WEFT_RISCV)
  # Unlimited inlining would outgrow the RAM that is kept for it, and -Os takes twice the cycles.
  weft_riscv_image(weft_resident RESIDENT
                   OPTIONS -fno-inline-functions --param=max-inline-insns-single=25
                   SOURCES riscv/resident/entries.cpp riscv/resident/resident.cpp
                           riscv/resident/services.cpp)
  weft_riscv_image(weft_bench_program SOURCES riscv/programs/bench.cpp)
  weft_riscv_image(weft_echo_program SOURCES riscv/programs/echo.cpp)
  weft_riscv_image(weft_ring_program SOURCES riscv/programs/ring.cpp)
  target_include_directories(weft_bench_program INTERFACE
                             $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/riscv/programs>)
endif()
