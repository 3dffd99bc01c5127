# Checks of the tests themselves, each in a nested build under build/verify/builds.
# docs/verification.md gives the methods. Nothing here is part of `all`. The proofs need no
# GoogleTest, so the top-level list adds them itself.
if(WEFT_VARIANT)
  return()
endif()

include(shared/python.cmake)
set(verify ${PROJECT_BINARY_DIR}/verify)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(WEFT_VERIFY_JOBS ${cores} CACHE STRING "Processes that a target of verify/ runs at once")
set(WEFT_VERIFY_SEED 5742 CACHE STRING "Chooses the mutants, and the random initial state")
set(WEFT_MUTANTS 200 CACHE STRING "How many mutants to draw")

if(NOT WEFT_VERIFY_SEED MATCHES "^[1-9][0-9]*$")
  message(FATAL_ERROR "WEFT_VERIFY_SEED must be a whole number, 1 or more")
endif()

get_property(models GLOBAL PROPERTY WEFT_MODELS)
list(TRANSFORM models REPLACE ".+" "set(\\0_LIBRARY \"$<TARGET_FILE:\\0>\")\n" OUTPUT_VARIABLE lines)
list(FILTER models EXCLUDE REGEX _netlist_) # no test runs them
string(JOIN "" lines ${lines})
file(GENERATE OUTPUT ${verify}/models.cmake CONTENT "${lines}")

# Makes the target verify-build-VARIANT.
function(weft_nested_build variant)
  cmake_parse_arguments(ARG "" "" "TARGETS;OPTIONS;ENVIRONMENT" ${ARGN})
  add_custom_target(verify-build-${variant}
    COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${verify}/builds/${variant}
            -G ${CMAKE_GENERATOR} --log-level=WARNING
            -DWEFT_VARIANT=${variant} -DWEFT_OUTER=${PROJECT_BINARY_DIR}
            -DWEFT_RISCV=${WEFT_RISCV} -DWEFT_VERIFY_SEED=${WEFT_VERIFY_SEED}
            -DWEFT_MUTANTS=${WEFT_MUTANTS} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
            -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} ${ARG_OPTIONS}
    COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS ${ARG_ENVIRONMENT}
            ${CMAKE_COMMAND} --build ${verify}/builds/${variant} --parallel ${WEFT_VERIFY_JOBS}
            --target ${ARG_TARGETS}
    USES_TERMINAL VERBATIM)
endfunction()

# The suites that test the RTL. The others test C++ that uses it.
set(suites common_test link_test link_modules_test omega_test omega_modules_test crossbar_test
           crossbar_modules_test adapter_test adapter_protocol_test adapter_modules_test
           firmware_test node_modules_test small_boards_test board_modules_test)

add_subdirectory(instrumented)
add_subdirectory(coverage)
add_subdirectory(mutation)
add_subdirectory(random_state)
add_subdirectory(collisions)
add_subdirectory(sanitizers)
add_subdirectory(tests)
