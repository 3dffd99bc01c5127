# Programs on the public API, built as bin/examples/NAME. This folder is also a project of its own,
# which builds from an installation of Weft.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET Weft::machine)
  project(WeftExamples CXX)
  find_package(Weft 0.2 REQUIRED)
endif()

function(weft_example name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/examples)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} fmt::fmt)
  target_compile_options(${name} PRIVATE -O0)  # they spend their time in the libraries
  if(COMMAND weft_warnings)  # inside Weft's own build
    weft_join_sources(${name})
    weft_warnings(${name})
  endif()
endfunction()

weft_example(hello SOURCES hello.cpp LIBRARIES Weft::machine)
weft_example(collectives SOURCES collectives.cpp LIBRARIES Weft::command)
weft_example(farm SOURCES farm/main.cpp farm/task_farm.cpp LIBRARIES Weft::command)
weft_example(jacobi SOURCES jacobi.cpp LIBRARIES Weft::command)
weft_example(queens SOURCES queens.cpp LIBRARIES Weft::command)
weft_example(staging SOURCES staging/cpu_server.cpp staging/main.cpp staging/storage.cpp
             LIBRARIES Weft::command)
weft_example(taskgraph SOURCES taskgraph/main.cpp taskgraph/task_graph.cpp LIBRARIES Weft::command)

find_package(nlohmann_json QUIET)
if(TARGET Weft::systemc AND nlohmann_json_FOUND)
  weft_example(systemc_platform SOURCES systemc_platform.cpp
               LIBRARIES Weft::systemc Weft::host_driver nlohmann_json::nlohmann_json)
else()
  message(STATUS "systemc_platform is left out: it needs SystemC and nlohmann-json")
endif()
