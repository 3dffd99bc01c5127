file(GLOB labs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/labs/[0-9]*.md)
list(PREPEND labs ${PROJECT_SOURCE_DIR}/docs/view.md)  # its examples of routers are run likewise
set(run ${CMAKE_CURRENT_SOURCE_DIR}/run)

add_custom_target(lab-pictures COMMAND ${run} --pictures $<TARGET_FILE_DIR:weft> ${labs}
                  USES_TERMINAL VERBATIM)

# The last builds a simulator of its own, which is too slow for a test.
list(POP_BACK labs arbiter_lab)
add_custom_target(check-arbiter-lab COMMAND ${run} $<TARGET_FILE_DIR:weft> ${arbiter_lab}
                  USES_TERMINAL VERBATIM)
add_dependencies(lab-pictures weft)
add_dependencies(check-arbiter-lab weft)

foreach(lab IN LISTS labs)
  cmake_path(GET lab STEM name)
  add_test(NAME Lab.${name} COMMAND ${run} $<TARGET_FILE_DIR:weft> ${lab})
  set_tests_properties(Lab.${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT WEFT_CACHE=${PROJECT_BINARY_DIR}/tests/cache)
endforeach()
