# The instrumented variant: its models hold coverage points and every mutant, all off until the
# environment says otherwise (hooks.hpp).

set(WEFT_SCRATCH_RTL ${PROJECT_BINARY_DIR}/scratch/rtl)
file(GLOB inputs CONFIGURE_DEPENDS rtl/*/*.sv verify/mutation/*.py verify/shared/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
execute_process(
  COMMAND ${WEFT_VERIFY_PYTHON} ${PROJECT_SOURCE_DIR}/verify/mutation/schemata.py
          ${PROJECT_SOURCE_DIR}/rtl ${WEFT_SCRATCH_RTL} ${WEFT_VERIFY_SEED} ${WEFT_MUTANTS}
  COMMAND_ERROR_IS_FATAL ANY)

add_library(weft_hooked_runtime STATIC ${CMAKE_CURRENT_LIST_DIR}/hooks.cpp)
target_link_libraries(weft_hooked_runtime PUBLIC weft_verilator)
target_link_options(weft_hooked_runtime INTERFACE LINKER:--wrap=_ZN16VerilatedContextC1Ev)

function(weft_verilate name)
  cmake_parse_arguments(ARG "" "TOP;NETLIST" "OPTIMISE;ARGS;SOURCES;DEPENDS" ${ARGN})
  if(ARG_NETLIST OR name MATCHES "^Open(Crossbar|Adapter|Link)Model$") # the last write waveforms
    weft_borrow_model(${name})
    return()
  endif()

  # A board holds much that smaller models measure, and runs faster with that left as it is.
  set(folders "[a-z_]+")
  if(ARG_TOP STREQUAL weft_board_cluster)
    set(folders "boards|node")
  elseif(ARG_TOP STREQUAL weft_board_traffic)
    set(folders "boards|traffic|link")
  endif()

  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(coverage ${PROJECT_SOURCE_DIR}/verify/coverage)
  set(folder ${PROJECT_BINARY_DIR}/verilated/${name})
  set(sources ${PROJECT_SOURCE_DIR}/verify/mutation/weft_mutant_pkg.sv)
  foreach(source IN LISTS WEFT_RTL ARG_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(source MATCHES "/rtl/(${folders})/[^/]+$")
      string(REPLACE ${PROJECT_SOURCE_DIR}/rtl/ ${WEFT_SCRATCH_RTL}/ source ${source})
    endif()
    list(APPEND sources ${source})
  endforeach()

  # Toggles multiply a model's size by ten, so each module has them in one model.
  set(points --coverage-line)
  if(name MATCHES "^(Element|ShadowCheck|Adapter|Crossbar5|Cells|ShallowLink|Board|RiscvNode)Model$"
     OR name MATCHES "_(hx8k_element|ulx3s_cluster)$")
    list(APPEND points --coverage-toggle)
  endif()
  if(EXISTS ${coverage}/points/${ARG_TOP}.vlt)
    list(PREPEND sources ${coverage}/points/${ARG_TOP}.vlt)
  endif()

  add_custom_command(
    OUTPUT ${folder}/fast.cpp ${folder}/slow.cpp ${folder}/${name}.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${VERILATOR_BIN} --cc -O3 --x-assign fast --x-initial unique --prefix ${name}
            --Mdir ${folder} --top-module ${ARG_TOP} --output-split 0 -Wno-lint -Wno-SELRANGE
            ${points} ${ARG_ARGS} ${sources}
    COMMAND python3 -B ${coverage}/probes.py ${folder}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -P ${PROJECT_SOURCE_DIR}/cmake/join_verilated.cmake
    DEPENDS ${sources} ${ARG_DEPENDS} ${coverage}/probes.py
    COMMENT "Verilating ${name} with mutants and coverage"
    VERBATIM)
  add_library(${name} STATIC ${folder}/fast.cpp ${folder}/slow.cpp)
  set_source_files_properties(${folder}/fast.cpp PROPERTIES COMPILE_OPTIONS "${ARG_OPTIMISE}")
  target_compile_options(${name} PRIVATE -O0 -w -include ${folder}/hits.h)
  target_include_directories(${name} SYSTEM PUBLIC ${folder} PRIVATE ${here})
  target_link_libraries(${name} PUBLIC weft_hooked_runtime)
endfunction()

# boards_test, for the designs that are built here. It runs the outer build's `weft`.
function(weft_small_boards_test)
  foreach(property SOURCES SOURCE_DIR LINK_LIBRARIES COMPILE_DEFINITIONS)
    get_target_property(${property} boards_test ${property})
  endforeach()
  list(TRANSFORM SOURCES PREPEND ${SOURCE_DIR}/)
  list(FILTER LINK_LIBRARIES EXCLUDE REGEX "^(GTest::|::@)")
  string(REPLACE "$<TARGET_FILE:weft>" ${WEFT_OUTER}/bin/weft definitions "${COMPILE_DEFINITIONS}")
  find_package(nlohmann_json REQUIRED)
  weft_test(small_boards_test SOURCES ${SOURCES} LIBRARIES ${LINK_LIBRARIES})
  target_compile_definitions(small_boards_test PRIVATE ${definitions})
  add_dependencies(small_boards_test virtual-icebreaker-crossbar virtual-hx8k-crossbar
                   virtual-hx8k-element)
  if(WEFT_RISCV)
    add_dependencies(small_boards_test virtual-ulx3s-cluster weft_endings_program)
  endif()
endfunction()
cmake_language(DEFER CALL weft_small_boards_test)
