# Checks of the tests themselves, each in a nested build under build/verify. docs/verification.md
# gives the methods. Nothing here is part of `all`.
if(WEFT_VARIANT)
  return()
endif()

set(verify ${PROJECT_BINARY_DIR}/verify)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(WEFT_VERIFY_JOBS ${cores} CACHE STRING "Processes that a target of verify/ runs at once")
set(WEFT_VERIFY_SEED 2029 CACHE STRING "Chooses the mutants, and the random initial state")
set(WEFT_MUTANTS 200 CACHE STRING "How many mutants to draw")
set(WEFT_TOGGLE_SECONDS 1 CACHE STRING "Whole CPU seconds for which a case is watched for toggles")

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
    COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${verify}/${variant} -G ${CMAKE_GENERATOR}
            --log-level=WARNING -DWEFT_VARIANT=${variant} -DWEFT_OUTER=${PROJECT_BINARY_DIR}
            -DWEFT_RISCV=${WEFT_RISCV} -DWEFT_VERIFY_SEED=${WEFT_VERIFY_SEED}
            -DWEFT_MUTANTS=${WEFT_MUTANTS} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
            -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} ${ARG_OPTIONS}
    COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS ${ARG_ENVIRONMENT}
            ${CMAKE_COMMAND} --build ${verify}/${variant} --parallel ${WEFT_VERIFY_JOBS}
            --target ${ARG_TARGETS}
    USES_TERMINAL VERBATIM)
endfunction()

# The suites that test the RTL. The others test C++ that uses it.
set(suites common_test link_test link_modules_test omega_test omega_modules_test crossbar_test
           crossbar_modules_test adapter_test adapter_protocol_test adapter_modules_test
           firmware_test node_modules_test small_boards_test board_modules_test)
weft_nested_build(instrumented TARGETS ${suites})
add_dependencies(verify-build-instrumented weft)

# The instrumented build compiles the hooks. This target shows them to clang-tidy.
add_library(weft_verify_hooks OBJECT EXCLUDE_FROM_ALL hooks.cpp)
target_link_libraries(weft_verify_hooks PRIVATE weft_verilator)
weft_warnings(weft_verify_hooks)

function(weft_instrumented_run target script)
  add_custom_target(${target}
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${verify}/instrumented
            ${WEFT_VERIFY_JOBS} ${ARGN} ${suites}
    USES_TERMINAL VERBATIM)
  add_dependencies(${target} verify-build-instrumented)
endfunction()

weft_instrumented_run(coverage measure_coverage.py ${verify}/coverage.json
                      ${WEFT_TOGGLE_SECONDS})
weft_instrumented_run(mutate mutate.py ${verify}/mutants.json)
weft_instrumented_run(random-state random_state.py ${WEFT_VERIFY_SEED})

# The suites and the Icarus benches, with reads corrupted by collide.py. The FPGA tops run only in
# Icarus, which spares their long builds. The labs need `weft`, which is not built either.
set(part_suites ${suites})
list(FILTER part_suites EXCLUDE REGEX board)
weft_nested_build(collisions TARGETS ${part_suites} four-state-images)
add_dependencies(verify-build-collisions OpenAdapterModel OpenCrossbarModel OpenElementModel
                 OpenLinkModel)
add_custom_target(collisions
  COMMAND ${CMAKE_CTEST_COMMAND} --test-dir ${verify}/collisions --output-on-failure
          --no-tests=error --parallel ${WEFT_VERIFY_JOBS} --exclude-regex "_NOT_BUILT|^Lab\\."
  USES_TERMINAL VERBATIM)
add_dependencies(collisions verify-build-collisions)

# The further arguments are the targets to build.
function(weft_sanitized_run variant flags cases)
  # MPI programs link a sanitized library. Some tests expect status 1, so a report gives another.
  # Others crash a rank on purpose, and expect its signal.
  set(environment "WEFT_CC=cc ${flags}" "WEFT_CXX=c++ ${flags}" ASAN_OPTIONS=exitcode=66:handle_segv=0
                  LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt:print_suppressions=0
                  UBSAN_OPTIONS=exitcode=66:print_stacktrace=1
                  TSAN_OPTIONS=halt_on_error=1:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/races.txt)
  weft_nested_build(${variant} TARGETS ${ARGN} ENVIRONMENT ${environment}
                    OPTIONS -DCMAKE_CXX_FLAGS=${flags})
  add_custom_target(sanitize-${variant}
    COMMAND ${CMAKE_COMMAND} -E env ${environment}
            ${CMAKE_CTEST_COMMAND} --test-dir ${verify}/${variant} --output-on-failure
            --no-tests=error --parallel ${WEFT_VERIFY_JOBS} --tests-regex ${cases}
    USES_TERMINAL VERBATIM)
  add_dependencies(sanitize-${variant} verify-build-${variant})
endfunction()

weft_sanitized_run(address "-fsanitize=address,undefined -fno-sanitize-recover=all" . all)
add_dependencies(verify-build-address ${models})

# The cases that start threads, in a network, a sweep and a campaign.
set(threaded "^(Options\\.Change|Sweep\\.(OnlyTheSeed|Progress|Refuses)|Determinism\\.|Faults\\.Gives)")
weft_sanitized_run(thread -fsanitize=thread ${threaded}
                   adapter_test cli_command_test sim_test tb_test)
add_dependencies(verify-build-thread weft DefaultAdapterModel)
