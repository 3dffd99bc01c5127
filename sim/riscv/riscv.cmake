# RISC-V nodes, and the benchmarks that run on them.
if(NOT WEFT_RISCV)
  weft_library(weft_riscv riscv/riscv_absent.cpp)
  target_link_libraries(weft_riscv PUBLIC weft_topology)
  return()
endif()

set(node_sources parts/riscv/weft_sim_riscv_node.vlt engine/weft_sim_clock.sv
                 parts/riscv/weft_sim_riscv_node.sv)
foreach(file IN LISTS WEFT_NODE_RTL)
  cmake_path(RELATIVE_PATH file)
  list(APPEND node_sources ${file})
endforeach()
# One build serves waveforms too, because a second would add much to a first run.
weft_verilate(RiscvNodeModel TOP weft_sim_riscv_node SOURCES ${node_sources} OPTIMISE -O1
              ARGS -DWEFT_INDEXED_MUX ${WEFT_NODE_VERILATOR_ARGS} --trace-fst --trace-depth 3)

weft_library(weft_resident_memory riscv/resident_memory.cpp)
target_link_libraries(weft_resident_memory PUBLIC weft_fabric PRIVATE weft_resident)

weft_library(weft_riscv riscv/riscv_bench.cpp riscv/riscv_cluster.cpp riscv/riscv_node.cpp
             parts/riscv/riscv_node_part.cpp)
target_compile_definitions(weft_riscv PUBLIC WEFT_HAS_RISCV)
target_link_libraries(weft_riscv PUBLIC weft_cluster weft_firmware)
weft_link_models(weft_riscv RiscvNodeModel)
target_link_libraries(weft_riscv PRIVATE weft_resident_memory weft_bench_program weft_echo_program)
