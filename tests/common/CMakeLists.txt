weft_verilate(CellsModel TOP weft_test_cells SOURCES weft_test_cells.sv)
weft_verilate(PortCountersModel TOP weft_port_counters)
weft_verilate(ServicePortModel TOP weft_service_port)
weft_test(common_test SOURCES cells_test.cpp counters_test.cpp service_port_test.cpp
          LIBRARIES CellsModel PortCountersModel ServicePortModel weft_tb)
