# Built as on an FPGA, so that the lockstep test holds both parameters to the plain element's cycles.
weft_verilate(BoardModel TOP weft_omega_board SOURCES board.vlt
              ARGS -fno-inline "-GOUTWARD_LINKS=1'b0" "-GPAIRED_BANKS=1'b1")
weft_test(omega_test
  SOURCES board_test.cpp guard_test.cpp queue_test.cpp register_test.cpp shadow_test.cpp
          timing_test.cpp busy_service_test.cpp
  LIBRARIES BoardModel weft_tb)

weft_verilate(ChooserModel TOP weft_omega_chooser)
weft_verilate(ElementRegistersModel TOP weft_omega_registers)
weft_verilate(ShadowCheckPinsModel TOP weft_omega_shadow_check)
weft_test(omega_modules_test SOURCES chooser_test.cpp register_bits_test.cpp shadow_check_test.cpp
          LIBRARIES ChooserModel ElementRegistersModel ShadowCheckPinsModel weft_tb)
