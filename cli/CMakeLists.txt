find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(WEFT_LIBCSV csv REQUIRED)
find_file(WEFT_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)

# Reads files into a variable, one after another, and configures again whenever one changes.
function(weft_read_asset variable)
  set(all "")
  foreach(path ${ARGN})
    file(READ ${path} contents)
    string(APPEND all "${contents}")
  endforeach()
  set(${variable} "${all}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

weft_read_asset(chart_js ${WEFT_CHART_JS})
weft_read_asset(report_js assets/report.js)
weft_read_asset(report_css assets/report.css)
weft_read_asset(view_html assets/view/page.html)
weft_read_asset(view_css assets/view/page.css)
set(view_scripts model journey geometry pen stage network_scene matrix_scene overview timeline panel
                 player controls)
list(TRANSFORM view_scripts REPLACE .+ assets/view/\\0.js)
weft_read_asset(view_js ${view_scripts})
configure_file(src/output/assets.cpp.in assets.cpp @ONLY)

# The readers and writers. They use the testbench's types but none of its code, so that their
# tests need no simulator.
add_library(weft_cli_io STATIC
  src/input/booksim_config.cpp
  src/input/booksim_run.cpp
  src/input/csv_reader.cpp
  src/input/journal.cpp
  src/input/json_document.cpp
  src/input/loads.cpp
  src/input/stored_result.cpp
  src/input/text.cpp
  src/input/trace.cpp
  src/output/charts.cpp
  src/output/csv_format.cpp
  src/output/html_format.cpp
  src/output/html_page.cpp
  src/output/json_format.cpp
  src/output/output_file.cpp
  src/output/picture.cpp
  src/output/results.cpp
  src/output/scratch_file.cpp
  src/output/terminal.cpp
  src/output/text_format.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_include_directories(weft_cli_io PUBLIC
  src $<TARGET_PROPERTY:weft_faults,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(weft_cli_io PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${WEFT_LIBCSV})

# What `weft` shares with the examples.
add_library(weft_cli_common STATIC
  src/command_line.cpp
  src/commands/common.cpp
  src/commands/outputs.cpp
  src/commands/shared_fields.cpp
  src/output/profile.cpp
  src/output/profile_drawings.cpp
  src/view/view_data.cpp
  src/view/view_page.cpp
  src/view/watch_flags.cpp
  src/view/watchers.cpp
  src/view/wave_layout.cpp)
target_include_directories(weft_cli_common PUBLIC ${PROJECT_SOURCE_DIR}/sim)  # for its recorder
target_link_libraries(weft_cli_common PUBLIC weft_cli_io weft_topology
                      PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json weft_sim)

add_executable(weft
  src/bench/benchmarks.cpp
  src/board/errors.cpp
  src/board/programs.cpp
  src/board/sweep.cpp
  src/commands/bench.cpp
  src/commands/board.cpp
  src/commands/faults.cpp
  src/commands/faults_results.cpp
  src/commands/gate.cpp
  src/commands/merge.cpp
  src/commands/merge_journals.cpp
  src/commands/mpirun.cpp
  src/commands/mpirun_faults.cpp
  src/commands/replay.cpp
  src/commands/shard.cpp
  src/commands/sweep.cpp
  src/commands/sweep_results.cpp
  src/commands/topology.cpp
  src/commands/view.cpp
  src/main.cpp)
target_link_libraries(weft PRIVATE weft_cli_common weft_board weft_faults weft_machine
                                   weft_mpi_launcher weft_riscv weft_tb weft_topology fmt::fmt)
add_dependencies(weft weft_mpi)  # so that weft-mpicc works wherever `weft mpirun` does
add_custom_command(
  OUTPUT rtl_checksum.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${WEFT_RTL}" -P ${CMAKE_CURRENT_SOURCE_DIR}/rtl_checksum.cmake
  DEPENDS ${WEFT_RTL} rtl_checksum.cmake
  VERBATIM)
# Apart from the rest, which a change to the RTL then need not compile again.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/rtl_checksum.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(weft PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rtl_checksum.cpp)
if(WEFT_RISCV)
  target_link_libraries(weft PRIVATE weft_ring_program)
endif()

foreach(target weft_cli_io weft_cli_common weft)
  weft_warnings(${target})
  weft_join_sources(${target})
  target_compile_definitions(${target} PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
endforeach()

# Only the code that handles every row of a trace is worth the time that optimising takes.
target_compile_options(weft_cli_io PRIVATE -O1)
target_compile_options(weft_cli_common PRIVATE -O0)
target_compile_options(weft PRIVATE -O0)
