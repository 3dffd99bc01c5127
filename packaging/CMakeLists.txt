# The names by which other projects know Weft: the same whether it is installed or built inside them.

add_library(weft_Weft INTERFACE)
target_link_libraries(weft_Weft INTERFACE weft_board weft_faults weft_machine weft_riscv weft_tb)

set(public Weft board cluster command fabric fault_manager faults firmware host_driver machine mpi
           riscv sim tb topology)
if(TARGET weft_systemc)
  list(APPEND public systemc)
endif()
foreach(name IN LISTS public)
  add_library(Weft::${name} ALIAS weft_${name})
  set_target_properties(weft_${name} PROPERTIES EXPORT_NAME ${name})
endforeach()
add_executable(Weft::cli ALIAS weft)
set_target_properties(weft PROPERTIES EXPORT_NAME cli)

if(WEFT_INSTALL AND NOT WEFT_VARIANT)
  include(install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(deb.cmake)
  endif()
endif()
