# synth-report: area and clock of each design, in build/synth/report.json.
# synth-DESIGN makes one row alone.

set(harnesses weft_timing_harness.sv weft_omega_element_timed.sv weft_crossbar_timed.sv)
list(TRANSFORM harnesses PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

add_custom_target(synth-report
  COMMAND sh -c [[jq --slurp . ./*/row.json >report.json && cat report.json]]
  VERBATIM)

# The arguments are those of ./measure.
function(weft_synth_row design family top timed_top mhz seeds)
  set(row ${CMAKE_CURRENT_BINARY_DIR}/${design}/row.json)
  add_custom_command(
    OUTPUT ${row}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/measure ${row} ${design} ${family} ${top} ${timed_top} ${mhz}
            ${seeds} ${WEFT_RTL} ${harnesses}
    DEPENDS measure ${WEFT_SYNTHESIS_FILES} ${WEFT_RTL} ${harnesses}
    COMMENT "Synthesizing ${design} for ${family}"
    VERBATIM)
  add_custom_target(synth-${design} DEPENDS ${row})
  add_dependencies(synth-report synth-${design})
endfunction()

# Its tables take more block RAM than any iCE40 has, so it is counted and not placed.
weft_synth_row(adapter ice40 weft_adapter - - 0)
# This one fills the chip, and a single route takes minutes.
weft_synth_row(crossbar_16 ice40 "weft_crossbar PORTS=16" weft_crossbar_timed 80 1)
weft_synth_row(crossbar_62 ecp5 weft_crossbar - - 0)
weft_synth_row(omega_element ice40 weft_omega_element weft_omega_element_timed 60 3)
weft_synth_row(omega_element_shadowed ice40 weft_omega_pair - - 0)

add_custom_target(check-route COMMAND ${PROJECT_SOURCE_DIR}/tests/synth/check_route VERBATIM)

foreach(top weft_omega_element_timed weft_crossbar_timed)
  weft_lint_top(${top} ${top} SOURCES ${WEFT_RTL} ${harnesses})
endforeach()
