# Read only by the nested builds of verify/CMakeLists.txt. WEFT_VARIANT is address, thread,
# instrumented or collisions. WEFT_OUTER is the build folder that holds this one.

include(${WEFT_OUTER}/verify/models.cmake)

# A model that this variant does not change comes from the outer build.
function(weft_borrow_model name)
  file(MAKE_DIRECTORY ${WEFT_OUTER}/verilated/${name}) # CMake wants it even if nothing uses the model
  add_library(${name} STATIC IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY})
  target_include_directories(${name} INTERFACE ${WEFT_OUTER}/verilated/${name})
  target_link_libraries(${name} INTERFACE weft_verilator)
endfunction()

if(WEFT_VARIANT STREQUAL instrumented)
  include(${CMAKE_CURRENT_LIST_DIR}/instrumented.cmake)
  return()
endif()

if(WEFT_VARIANT STREQUAL collisions)
  include(${CMAKE_CURRENT_LIST_DIR}/collisions.cmake)
  return()
endif()

function(weft_verilate name)
  weft_borrow_model(${name})
endfunction()

# CMAKE_CXX_FLAGS names the sanitizers. Optimising their code takes longer than the tests save.
set(CMAKE_CXX_FLAGS_RELEASE -Og)
add_compile_options(-g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
# Verilator's waveform writer stores unaligned words.
target_compile_options(weft_verilator PRIVATE -fno-sanitize=alignment)
