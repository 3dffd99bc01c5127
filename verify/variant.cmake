# Read only by the nested builds of verify/CMakeLists.txt. WEFT_VARIANT is address, thread,
# instrumented or collisions. WEFT_OUTER is the build folder that holds this one.

include(${WEFT_OUTER}/verify/models.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/shared/python.cmake)

# A model that this variant does not change comes from the outer build.
function(weft_borrow_model name)
  file(MAKE_DIRECTORY ${WEFT_OUTER}/verilated/${name}) # CMake wants it even if nothing uses the model
  add_library(${name} STATIC IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY})
  target_include_directories(${name} INTERFACE ${WEFT_OUTER}/verilated/${name})
  target_link_libraries(${name} INTERFACE weft_verilator)
endfunction()

if(WEFT_VARIANT MATCHES "^(address|thread)$")
  include(${CMAKE_CURRENT_LIST_DIR}/sanitizers/variant.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/${WEFT_VARIANT}/variant.cmake)
endif()
