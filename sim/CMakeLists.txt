# The models that runs use, and slower builds of the same RTL for waveforms and fault injection.
function(weft_model name top)
  weft_verilate(${name} TOP ${top} SOURCES verilog/weft_sim_clock.sv
                verilog/weft_sim_link_names.sv verilog/${top}.sv
                ARGS -DWEFT_INDEXED_MUX ${ARGN})
endfunction()
weft_model(ElementModel weft_sim_element OPTIMISE -O2)
weft_model(ShadowCheckModel weft_sim_shadow_check OPTIMISE -O2)
weft_model(CrossbarModel weft_sim_crossbar OPTIMISE -O1)
weft_model(LinkModel weft_sim_link OPTIMISE -O2)
weft_model(OpenElementModel weft_sim_element OPTIMISE -Og
           ARGS -DWEFT_OPEN --trace-fst --public-flat-rw)
weft_model(OpenCrossbarModel weft_sim_crossbar OPTIMISE -O0
           ARGS -DWEFT_OPEN --trace-fst --trace-depth 3)
weft_model(OpenLinkModel weft_sim_link OPTIMISE -Og ARGS --trace-fst)

weft_library(weft_sim src/delay_line.cpp src/element_state.cpp src/network.cpp
             src/part_factory.cpp src/service.cpp src/start_up.cpp src/wave_writer.cpp src/workers.cpp
             watch/link_tap.cpp watch/packet_bytes.cpp watch/recorder.cpp watch/tracker.cpp)
target_include_directories(weft_sim PRIVATE .)
target_link_libraries(weft_sim PUBLIC weft_topology)
weft_link_models(weft_sim ElementModel ShadowCheckModel CrossbarModel LinkModel OpenElementModel
                 OpenCrossbarModel OpenLinkModel)
# For the interfaces that the simulator implements: Device and ServiceProcessor.
target_include_directories(weft_sim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host_driver/include>)

# Nodes with adapters. Traffic sweeps do not need them.
weft_model(AdapterModel weft_sim_adapter OPTIMISE -O1)
weft_model(OpenAdapterModel weft_sim_adapter OPTIMISE -O0
           ARGS -DWEFT_OPEN --trace-fst --trace-depth 4)

find_package(Boost REQUIRED COMPONENTS context)
weft_library(weft_cluster src/adapter_network.cpp src/axi_checker.cpp src/axi_slave.cpp
             src/cluster.cpp src/fiber.cpp src/lite_master.cpp src/node_bus.cpp src/node_memory.cpp
             src/processor.cpp src/scheduler.cpp src/stagehands.cpp)
target_link_libraries(weft_cluster PUBLIC weft_sim)
weft_link_models(weft_cluster AdapterModel OpenAdapterModel)
target_link_libraries(weft_cluster PRIVATE Boost::context)

include(riscv.cmake)

weft_library(weft_machine src/machine.cpp src/profiler.cpp)
target_include_directories(weft_machine PRIVATE .)
target_link_libraries(weft_machine PUBLIC weft_cluster weft_fault_manager weft_host_driver
                      PRIVATE weft_riscv)

# Nothing else needs SystemC.
find_path(SYSTEMC_INCLUDE_DIR systemc.h)
find_library(SYSTEMC_LIBRARY systemc)
if(SYSTEMC_INCLUDE_DIR AND SYSTEMC_LIBRARY)
  add_subdirectory(systemc)
endif()
