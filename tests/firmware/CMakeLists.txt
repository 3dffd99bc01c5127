weft_test(firmware_test SOURCES endpoint_test.cpp native_rig.cpp operations_test.cpp scale_test.cpp
          LIBRARIES weft_cluster weft_firmware)

if(WEFT_RISCV)
  weft_riscv_image(weft_guest_program SOURCES rv32/guest.cpp OPTIONS -Os)
  weft_verilate(DmaPortModel TOP weft_node_dma_port SOURCES ../../rtl/node/weft_node_dma_port.sv)
  target_sources(firmware_test PRIVATE dma_port_test.cpp riscv_test.cpp)
  target_link_libraries(firmware_test PRIVATE DmaPortModel weft_riscv weft_guest_program)
endif()
