# The tests of verify's own scripts. They need the Verilog parser, so ctest does not run them.
add_custom_target(check-verify
  COMMAND ${WEFT_VERIFY_PYTHON} -m unittest discover --start-directory ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Testing the mutation operators and the corruption of memories"
  VERBATIM)
add_dependencies(check-verify python-tools)
