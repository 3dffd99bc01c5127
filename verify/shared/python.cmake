# The command that runs a script of verify/. It finds this folder's modules, and the Verilog parser
# that the target python-tools installs. A nested build uses the outer build's copy.
set(tools_build ${PROJECT_BINARY_DIR})
if(WEFT_VARIANT)
  set(tools_build ${WEFT_OUTER})
endif()
set(WEFT_VERIFY_PYTHON ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_LIST_DIR}
                       ${tools_build}/python/bin/python -B)
