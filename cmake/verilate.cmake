# Turns RTL into C++ libraries. Verilator's own verilate() runs at configure time and compiles the
# runtime again for each target; this builds the runtime once, and each model as two files.

find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})
find_package(ZLIB REQUIRED)

set(runtime ${VERILATOR_ROOT}/include)
file(CONFIGURE OUTPUT verilator_runtime.cpp CONTENT [[
#include "verilated.cpp"
#include "verilated_threads.cpp"
]])
add_library(weft_verilator STATIC ${PROJECT_BINARY_DIR}/verilator_runtime.cpp
                                  ${runtime}/verilated_dpi.cpp ${runtime}/verilated_fst_c.cpp)
target_include_directories(weft_verilator SYSTEM PUBLIC $<BUILD_INTERFACE:${runtime}>
                                                        $<BUILD_INTERFACE:${runtime}/vltstd>)
target_compile_options(weft_verilator PRIVATE -O1 -w)
target_link_libraries(weft_verilator PUBLIC Threads::Threads PRIVATE ZLIB::ZLIB)
# Newer releases have a waveform writer of their own in place of GTKWave's, and leave LZ4 to the system.
if(EXISTS ${runtime}/fstcpp)
  find_library(WEFT_LIBLZ4 lz4)
  if(NOT WEFT_LIBLZ4)
    message(FATAL_ERROR "Verilator ${verilator_VERSION} needs LZ4: run scripts/setup newer")
  endif()
  target_link_libraries(weft_verilator PRIVATE lz4)
endif()

# A host project may have models of its own.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(WEFT_MODEL_PREFIX weft_)
endif()

# weft_verilate(NAME TOP module [OPTIMISE flags...] [ARGS verilator-arguments...] [SOURCES files...]
#               [DEPENDS files...] [NETLIST file])
# makes the library NAME, which holds the class NAME in the header NAME.h. A netlist is read in
# place of the RTL.
function(weft_verilate name)
  cmake_parse_arguments(ARG "" "TOP;NETLIST" "OPTIMISE;ARGS;SOURCES;DEPENDS" ${ARGN})
  set(folder ${PROJECT_BINARY_DIR}/verilated/${name})
  list(TRANSFORM ARG_SOURCES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(sources ${WEFT_RTL} ${ARG_SOURCES})
  set(parts ${folder}/fast.cpp ${folder}/slow.cpp)
  set(split --output-split 0)
  set(gather join_verilated.cmake)
  if(ARG_NETLIST)
    set(sources ${ARG_NETLIST})
    # Compiled whole, a large FPGA's netlist takes over 16 GB.
    set(parts "")
    foreach(part RANGE 15)
      list(APPEND parts ${folder}/part${part}.cpp)
    endforeach()
    set(split --output-split 100000 --output-split-cfuncs 500)
    set(gather deal_verilated.cmake)
  endif()
  add_custom_command(
    OUTPUT ${parts} ${folder}/${name}.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${VERILATOR_BIN} --cc -O3 --x-assign fast --prefix ${name} --Mdir ${folder}
            --top-module ${ARG_TOP} ${split} ${ARG_ARGS} ${sources}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DPARTS=${parts}"
            -P ${PROJECT_SOURCE_DIR}/cmake/${gather}
    DEPENDS ${sources} ${ARG_DEPENDS}
    COMMENT "Verilating ${name}"
    VERBATIM)
  set(target ${WEFT_MODEL_PREFIX}${name})
  add_library(${target} STATIC ${parts})
  set_source_files_properties(${folder}/fast.cpp PROPERTIES COMPILE_OPTIONS "${ARG_OPTIMISE}")
  target_compile_options(${target} PRIVATE -O0 -w)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}>)
  target_link_libraries(${target} PUBLIC weft_verilator)
  set_property(GLOBAL APPEND PROPERTY WEFT_MODELS ${target})
endfunction()

# weft_link_models(TARGET models...), for a target that is also built inside other projects.
function(weft_link_models target)
  list(TRANSFORM ARGN PREPEND "${WEFT_MODEL_PREFIX}")
  target_link_libraries(${target} PRIVATE ${ARGN})
endfunction()
