weft_test(host_driver_test
  SOURCES collective_test.cpp failure_test.cpp load_test.cpp membership_test.cpp message_test.cpp
          order_test.cpp partition_test.cpp pending_test.cpp profile_test.cpp property_test.cpp
          remote_memory_test.cpp restart_group_test.cpp restart_order_test.cpp restart_test.cpp
  LIBRARIES weft_machine)

if(WEFT_RISCV)
  weft_riscv_image(weft_satellite_program SOURCES rv32/satellite.cpp OPTIONS -Os)
  weft_riscv_image(weft_witness_program SOURCES rv32/witness.cpp)
  target_sources(host_driver_test PRIVATE riscv_restart_test.cpp riscv_satellite_test.cpp)
  target_link_libraries(host_driver_test PRIVATE weft_satellite_program weft_witness_program)
endif()
