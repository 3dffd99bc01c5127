weft_verilate(DefaultAdapterModel TOP weft_sim_adapter OPTIMISE -O1
              SOURCES ../../sim/verilog/weft_sim_clock.sv ../../sim/verilog/weft_sim_adapter.sv
              ARGS -GPEERS=64 -GROUTE_BYTES=16)
weft_test(adapter_test
  SOURCES host.cpp rig.cpp broadcast_test.cpp dma_test.cpp mailbox_test.cpp property_test.cpp
          protection_test.cpp queue_test.cpp recovery_test.cpp register_test.cpp scale_test.cpp
          service_test.cpp wire_test.cpp
          busy_service_test.cpp wrap_test.cpp
  LIBRARIES DefaultAdapterModel LinkModel weft_cluster weft_firmware)
target_include_directories(adapter_test PRIVATE ${PROJECT_SOURCE_DIR}/sim/src)
