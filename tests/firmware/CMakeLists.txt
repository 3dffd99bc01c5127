weft_test(firmware_test SOURCES endpoint_test.cpp native_rig.cpp operations_test.cpp scale_test.cpp
          LIBRARIES weft_cluster weft_firmware)

if(WEFT_RISCV)
  weft_riscv_image(weft_guest_program SOURCES rv32/guest.cpp OPTIONS -Os)
  target_sources(firmware_test PRIVATE riscv_test.cpp)
  target_link_libraries(firmware_test PRIVATE weft_riscv weft_guest_program)
endif()

# The RISC-V node's modules, each at its own pins.
weft_verilate(DmaPortModel TOP weft_node_dma_port SOURCES ../../rtl/node/weft_node_dma_port.sv)
weft_verilate(NodePortsModel TOP weft_node_ports SOURCES ../../rtl/node/weft_node_ports.sv)
weft_verilate(NodeRamModel TOP weft_node_ram SOURCES ../../rtl/node/weft_node_ram.sv)
weft_test(node_modules_test SOURCES dma_port_test.cpp node_ports_test.cpp
          LIBRARIES DmaPortModel NodePortsModel NodeRamModel weft_tb)

if(WEFT_RISCV)
  foreach(file IN LISTS WEFT_NODE_RTL)
    cmake_path(RELATIVE_PATH file)
    list(APPEND node_sources ${file})
  endforeach()
  weft_verilate(ProcessorModel TOP weft_node_processor SOURCES ${node_sources}
                ARGS ${WEFT_NODE_VERILATOR_ARGS})
  target_sources(node_modules_test PRIVATE alarm_test.cpp processor_test.cpp)
  target_link_libraries(node_modules_test PRIVATE ProcessorModel RiscvNodeModel)
endif()
