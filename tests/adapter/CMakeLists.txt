weft_verilate(DefaultAdapterModel TOP weft_sim_adapter OPTIMISE -O1
              SOURCES ../../sim/engine/weft_sim_clock.sv ../../sim/parts/adapter/weft_sim_adapter.sv
              ARGS -GPEERS=64 -GROUTE_BYTES=16)
weft_test(adapter_test
  SOURCES host.cpp rig.cpp broadcast_test.cpp dma_test.cpp mailbox_test.cpp property_test.cpp
          protection_test.cpp queue_test.cpp recovery_test.cpp register_test.cpp scale_test.cpp
          service_test.cpp wire_test.cpp
          busy_service_test.cpp wrap_test.cpp
  LIBRARIES DefaultAdapterModel LinkModel weft_cluster weft_firmware)
target_include_directories(adapter_test PRIVATE ${PROJECT_SOURCE_DIR}/sim)

# One adapter, whose peers the test stands for.
weft_test(adapter_protocol_test
  SOURCES host.cpp rig.cpp far_end.cpp bad_packet_test.cpp invitation_test.cpp probe_test.cpp
          receiver_test.cpp register_bits_test.cpp route_test.cpp sender_test.cpp sharing_test.cpp
  LIBRARIES DefaultAdapterModel LinkModel weft_cluster weft_firmware)
target_include_directories(adapter_protocol_test PRIVATE ${PROJECT_SOURCE_DIR}/sim)

weft_verilate(BsaPortModel TOP weft_bsa_port)
weft_verilate(BsaServiceModel TOP weft_bsa_service)
weft_verilate(LoadMeterModel TOP weft_dma_load_meter)
weft_test(adapter_modules_test SOURCES load_meter_test.cpp port_test.cpp service_bits_test.cpp
          LIBRARIES BsaPortModel BsaServiceModel LoadMeterModel weft_firmware weft_tb)
