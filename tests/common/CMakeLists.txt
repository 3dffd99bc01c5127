weft_verilate(CellsModel TOP weft_test_cells SOURCES weft_test_cells.sv)
weft_test(common_test SOURCES cells_test.cpp LIBRARIES CellsModel weft_tb)
