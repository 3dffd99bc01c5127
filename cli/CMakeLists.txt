find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(WEFT_LIBCSV csv REQUIRED)

include_directories(src)
add_compile_definitions(WEFT_VERSION="${PROJECT_VERSION}")

weft_library(weft_cli_text src/shared/text.cpp)
target_link_libraries(weft_cli_text PRIVATE weft_topology)

# The readers of users' files. Like weft_report, they need no simulator.
weft_library(weft_cli_input
  src/input/booksim_config.cpp
  src/input/booksim_routers.cpp
  src/input/booksim_run.cpp
  src/input/booksim_workload.cpp
  src/input/byte_stream.cpp
  src/input/csv_reader.cpp
  src/input/journal.cpp
  src/input/json_document.cpp
  src/input/loads.cpp
  src/input/rate_matrix.cpp
  src/input/netrace.cpp
  src/input/stored_result.cpp
  src/input/trace.cpp
  src/input/trace_dependencies.cpp)
target_include_directories(weft_cli_input INTERFACE src)
target_link_libraries(weft_cli_input PUBLIC weft_cli_text weft_report
                      PRIVATE BZip2::BZip2 nlohmann_json::nlohmann_json ${WEFT_LIBCSV})

# The flags and outputs that `weft` shares with the examples, and with users' programs like them.
weft_library(weft_command
  src/shared/command_line.cpp
  src/shared/common_flags.cpp
  src/shared/example.cpp
  src/shared/fields.cpp
  src/shared/network_flags.cpp
  src/shared/outputs.cpp
  src/shared/watch_flags.cpp
  src/shared/watchers.cpp)
target_link_libraries(weft_command PUBLIC weft_machine
                      PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> weft_cli_text weft_viewer)

add_executable(weft
  src/bench/benchmarks.cpp
  src/board/build.cpp
  src/board/built_in.cpp
  src/board/errors.cpp
  src/board/meter_points.cpp
  src/board/programs.cpp
  src/board/sweep.cpp
  src/board/what_fits.cpp
  src/commands/bench.cpp
  src/commands/board.cpp
  src/commands/faults.cpp
  src/commands/faults_results.cpp
  src/commands/gate.cpp
  src/commands/generate.cpp
  src/commands/generate_axi_flags.cpp
  src/commands/merge.cpp
  src/commands/merge_journals.cpp
  src/commands/merge_overlay.cpp
  src/commands/mpirun.cpp
  src/commands/mpirun_faults.cpp
  src/commands/mpirun_results.cpp
  src/commands/replay.cpp
  src/commands/replay_log.cpp
  src/commands/router.cpp
  src/commands/shard.cpp
  src/commands/sweep.cpp
  src/commands/sweep_plan.cpp
  src/commands/sweep_results.cpp
  src/commands/sweep_resume.cpp
  src/commands/sweep_settings.cpp
  src/commands/sweep_vary.cpp
  src/commands/sweep_workload.cpp
  src/commands/topology.cpp
  src/commands/view.cpp
  src/main.cpp)
target_link_libraries(weft PRIVATE weft_board weft_cli_input weft_command weft_faults weft_generate
                                   weft_mpi_launcher weft_riscv weft_tb weft_viewer fmt::fmt)
target_link_libraries(weft PRIVATE weft_conformance)
# So that weft-mpicc works wherever `weft mpirun` does, and its ranks find their libraries.
add_dependencies(weft weft_mpi ${WEFT_LOADED_LIBRARIES})
add_custom_command(
  OUTPUT rtl_checksum.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${WEFT_RTL}" "-DROUTER_FILES=${WEFT_ROUTER_RTL}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/rtl_checksum.cmake
  DEPENDS ${WEFT_RTL} ${WEFT_ROUTER_RTL} rtl_checksum.cmake
  VERBATIM)
# Apart from the rest, which a change to the RTL then need not compile again.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/rtl_checksum.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(weft PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rtl_checksum.cpp)
if(WEFT_RISCV)
  target_link_libraries(weft PRIVATE weft_ring_program)
endif()

weft_warnings(weft)
weft_join_sources(weft)

# Only the code that handles every row of a trace is worth the time that optimising takes.
target_compile_options(weft_cli_text PRIVATE -O1)
target_compile_options(weft_cli_input PRIVATE -O1)
target_compile_options(weft_command PRIVATE -O0)
target_compile_options(weft PRIVATE -O0)
