# The suites and the Icarus benches, with reads corrupted by collide.py. The FPGA tops run only in
# Icarus, which spares their long builds. The labs need `weft`, which is not built either.
set(part_suites ${suites})
list(FILTER part_suites EXCLUDE REGEX board)
weft_nested_build(collisions TARGETS ${part_suites} four-state-images)
add_dependencies(verify-build-collisions OpenAdapterModel OpenCrossbarModel OpenElementModel
                 OpenLinkModel python-tools)
add_custom_target(collisions
  COMMAND ${CMAKE_CTEST_COMMAND} --test-dir ${verify}/builds/collisions --output-on-failure
          --no-tests=error --parallel ${WEFT_VERIFY_JOBS} --exclude-regex "_NOT_BUILT|^Lab\\."
  USES_TERMINAL VERBATIM)
add_dependencies(collisions verify-build-collisions)
