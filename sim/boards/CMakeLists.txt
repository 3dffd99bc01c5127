weft_library(weft_virtual_board virtual_board.cpp)
target_include_directories(weft_virtual_board PUBLIC .)

# weft_virtual_board(NAME FILE MHZ DARK arguments-of-weft_verilate...) makes the target NAME, which
# builds the program FILE. DARK is what led_o holds when no LED is lit.
function(weft_virtual_board name file mhz dark)
  string(MAKE_C_IDENTIFIER "Model-${name}" model)
  weft_verilate(${model} ${ARGN})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp.in ${name}.cpp @ONLY)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${model} weft_virtual_board)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file FILENAME file)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} OUTPUT_NAME ${file})
  set_target_properties(${name} ${model} PROPERTIES EXCLUDE_FROM_ALL ON)
endfunction()

if(WEFT_RISCV)
  add_executable(weft_cluster_images cluster_images.cpp)
  set_target_properties(weft_cluster_images PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
  target_include_directories(weft_cluster_images PRIVATE ..)
  target_link_libraries(weft_cluster_images
                        PRIVATE weft_board weft_resident_memory weft_ring_program fmt::fmt)
  weft_warnings(weft_cluster_images)
endif()
