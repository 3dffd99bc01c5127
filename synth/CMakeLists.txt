# synth-report: area and clock of each design, in build/synth/report.json.

set(harnesses ${CMAKE_CURRENT_SOURCE_DIR}/weft_timing_harness.sv
              ${CMAKE_CURRENT_SOURCE_DIR}/weft_omega_element_timed.sv)

# weft_synth_row(DESIGN FAMILY TOP [TIMED_TOP]): with a TIMED_TOP it is also placed and routed.
function(weft_synth_row design family top)
  set(row ${CMAKE_CURRENT_BINARY_DIR}/${design}-${family}/row.json)
  add_custom_command(
    OUTPUT ${row}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/measure ${row} ${design} ${family} ${top} "${ARGN}"
            ${WEFT_RTL} ${harnesses}
    DEPENDS measure ${WEFT_RTL} ${harnesses}
    COMMENT "Synthesizing ${design} for ${family}"
    VERBATIM)
  set(rows ${rows} ${row} PARENT_SCOPE)
endfunction()

weft_synth_row(omega_element ice40 weft_omega_element weft_omega_element_timed)
weft_synth_row(omega_element_shadowed ice40 weft_omega_pair)

add_custom_target(
  synth-report
  COMMAND sh -c [[jq --slurp . "$@" >report.json && cat report.json]] sh ${rows}
  DEPENDS ${rows}
  VERBATIM)

add_custom_target(
  lint-synth
  COMMAND ${VERILATOR_BIN} --lint-only -Wall --top-module weft_omega_element_timed ${WEFT_RTL} -Wno-UNUSEDPARAM
          ${harnesses}
  VERBATIM)
add_dependencies(lint-rtl lint-synth)
