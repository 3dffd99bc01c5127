# The build that coverage, mutation and the random initial state share.
weft_nested_build(instrumented TARGETS ${suites})
add_dependencies(verify-build-instrumented weft python-tools)

# The instrumented build compiles the hooks. This target shows them to clang-tidy.
add_library(weft_verify_hooks OBJECT EXCLUDE_FROM_ALL hooks.cpp)
target_link_libraries(weft_verify_hooks PRIVATE weft_verilator)
weft_warnings(weft_verify_hooks)

# Makes TARGET, which runs SCRIPT on that build. Further arguments go before the list of suites.
function(weft_instrumented_run target script)
  add_custom_target(${target}
    COMMAND ${WEFT_VERIFY_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${verify}/builds/instrumented
            ${WEFT_VERIFY_JOBS} ${ARGN} ${suites}
    USES_TERMINAL VERBATIM)
  add_dependencies(${target} verify-build-instrumented)
endfunction()
