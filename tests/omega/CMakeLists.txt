weft_verilate(BoardModel TOP weft_omega_board SOURCES board.vlt ARGS -fno-inline)
weft_test(omega_test
  SOURCES board_test.cpp guard_test.cpp queue_test.cpp register_test.cpp shadow_test.cpp
          timing_test.cpp
  LIBRARIES BoardModel weft_tb)
