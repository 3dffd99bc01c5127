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
            ${CMAKE_CTEST_COMMAND} --test-dir ${verify}/builds/${variant} --output-on-failure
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
