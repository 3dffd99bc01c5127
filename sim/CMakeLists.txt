# The models that runs use, and slower builds of the same RTL for waveforms and fault injection.
function(weft_model name wrapper)
  cmake_path(GET wrapper STEM top)
  weft_verilate(${name} TOP ${top} SOURCES engine/weft_sim_clock.sv
                parts/link/weft_sim_link_names.sv parts/${wrapper}
                ARGS -DWEFT_INDEXED_MUX ${ARGN})
endfunction()
weft_model(ElementModel element/weft_sim_element.sv OPTIMISE -O2)
weft_model(ShadowCheckModel element/weft_sim_shadow_check.sv OPTIMISE -O2)
weft_model(CrossbarModel crossbar/weft_sim_crossbar.sv OPTIMISE -O1)
# Each size lengthens the first build, and one of 32 ports would save little.
foreach(ports 8 16)
  weft_model(Crossbar${ports}Model crossbar/weft_sim_crossbar.sv OPTIMISE -O1 ARGS -GPORTS=${ports})
endforeach()
weft_model(LinkModel link/weft_sim_link.sv OPTIMISE -O2)
weft_model(OpenElementModel element/weft_sim_element.sv OPTIMISE -Og
           ARGS -DWEFT_OPEN --trace-fst --public-flat-rw)
weft_model(OpenCrossbarModel crossbar/weft_sim_crossbar.sv OPTIMISE -O0
           ARGS -DWEFT_OPEN --trace-fst --trace-depth 3)
weft_model(OpenLinkModel link/weft_sim_link.sv OPTIMISE -Og ARGS --trace-fst)

# The simulator's own files name one another's headers from this folder.
include_directories(.)

find_package(Boost REQUIRED COMPONENTS context)
weft_library(weft_sim
  engine/fiber.cpp
  engine/lockstep.cpp
  engine/wake_list.cpp
  engine/wave_writer.cpp
  engine/workers.cpp
  network/network.cpp
  network/part_factory.cpp
  network/service.cpp
  network/start_up.cpp
  on_demand/cache.cpp
  on_demand/model_cache.cpp
  on_demand/own_router.cpp
  on_demand/verilog_outline.cpp
  parts/crossbar/crossbar_part.cpp
  parts/element/element_part.cpp
  parts/element/element_state.cpp
  parts/router/flit_model.cpp
  parts/router/port_watch.cpp
  parts/router/router_part.cpp
  parts/router/router_rig.cpp
  parts/router/table_rows.cpp
  parts/router/terminal_parts.cpp
  record/adapter_packet.cpp
  record/byte_tracker.cpp
  record/flit_tracker.cpp
  record/link_tap.cpp
  record/recorder.cpp)
target_link_libraries(weft_sim PUBLIC weft_fabric PRIVATE Boost::context)
weft_link_models(weft_sim ElementModel ShadowCheckModel Crossbar8Model Crossbar16Model
                 CrossbarModel LinkModel OpenElementModel OpenCrossbarModel OpenLinkModel)
# For the interfaces that the simulator implements: Device and ServiceProcessor.
target_include_directories(weft_sim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/host_driver/include>)

# Routers are verilated at run time, from sources that the library carries. They use its copy of
# Verilator's runtime, so a program must export that.
set(router_wrappers flit_pkg flit_names router terminal gearbox)
list(TRANSFORM router_wrappers REPLACE .+ parts/router/weft_sim_\\0.sv)
list(PREPEND router_wrappers engine/weft_sim_clock.sv)
list(TRANSFORM router_wrappers PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
weft_rtl_files(router_rtl common link router gearbox)
list(TRANSFORM router_rtl PREPEND ${PROJECT_SOURCE_DIR}/rtl/)
set(builder engine/model_builder.hpp on_demand/build_model on_demand/loaded_model.hpp
            on_demand/model_prelude.hpp)
weft_embed_sources(weft_sim on_demand/model_cache.hpp weft embedded_sources ${builder}
                   on_demand/model_entry.cpp ${router_rtl} ${router_wrappers})
# So is a matrix switch that answers several calls a cycle.
weft_rtl_files(crossbar_rtl common link crossbar)
list(TRANSFORM crossbar_rtl PREPEND ${PROJECT_SOURCE_DIR}/rtl/)
weft_embed_sources(weft_sim on_demand/model_cache.hpp weft crossbar_sources ${builder}
                   parts/crossbar/loaded_crossbar.hpp parts/crossbar/model_entry.cpp ${crossbar_rtl}
                   engine/weft_sim_clock.sv parts/link/weft_sim_link_names.sv
                   parts/crossbar/weft_sim_crossbar.sv)
target_link_libraries(weft_sim PRIVATE ${CMAKE_DL_LIBS})
target_link_options(weft_sim INTERFACE -rdynamic)
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(lint-on-demand COMMENT "Linting the wrappers that are built on demand")
  foreach(top router terminal gearbox)
    # The wrappers share their ports, so each leaves some bits of them unused.
    add_custom_command(TARGET lint-on-demand
      COMMAND ${VERILATOR_BIN} --lint-only -Wall -Wno-UNUSED --top-module weft_sim_${top}
              -Wno-PINCONNECTEMPTY -DWEFT_TRACED ${router_rtl} ${router_wrappers}
      VERBATIM)
  endforeach()
  add_custom_command(TARGET lint-on-demand
    COMMAND ${VERILATOR_BIN} --lint-only -Wall -Wno-UNUSED --top-module weft_sim_router
            -Wno-PINCONNECTEMPTY -DWEFT_TRACED -DWEFT_OWN_ROUTER ${router_rtl} ${router_wrappers}
    VERBATIM)
endif()

include(sliced/sliced.cmake)

# Nodes with adapters. Traffic sweeps do not need them.
weft_model(AdapterModel adapter/weft_sim_adapter.sv OPTIMISE -O1)
weft_model(OpenAdapterModel adapter/weft_sim_adapter.sv OPTIMISE -O0
           ARGS -DWEFT_OPEN --trace-fst --trace-depth 4)

weft_library(weft_cluster
  axi/axi_checker.cpp
  axi/axi_slave.cpp
  axi/lite_master.cpp
  axi/node_bus.cpp
  axi/node_memory.cpp
  cluster/adapter_network.cpp
  cluster/cluster.cpp
  cluster/processor.cpp
  cluster/scheduled_work.cpp
  cluster/scheduler.cpp)
target_link_libraries(weft_cluster PUBLIC weft_sim)
weft_link_models(weft_cluster AdapterModel OpenAdapterModel)
target_link_libraries(weft_cluster PRIVATE Boost::context)

include(riscv/riscv.cmake)

weft_library(weft_machine cluster/machine.cpp record/profiler.cpp record/transfer_tap.cpp)
target_link_libraries(weft_machine PUBLIC weft_cluster weft_fault_manager weft_host_driver
                      PRIVATE weft_riscv)

# Nothing else needs SystemC.
find_path(SYSTEMC_INCLUDE_DIR systemc.h)
find_library(SYSTEMC_LIBRARY systemc)
if(SYSTEMC_INCLUDE_DIR AND SYSTEMC_LIBRARY)
  add_subdirectory(systemc)
endif()
