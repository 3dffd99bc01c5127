# What a program links. It holds nothing of the simulator, and needs only the C++ runtime.
add_library(weft_mpi STATIC
  library/buffer.cpp
  library/collectives.cpp
  library/communicators.cpp
  library/connection.cpp
  library/datatype.cpp
  library/environment.cpp
  library/error.cpp
  library/groups.cpp
  library/point_to_point.cpp
  library/rank.cpp
  library/reductions.cpp
  library/requests.cpp)
target_include_directories(weft_mpi PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                           $<INSTALL_INTERFACE:include/weft/mpi> PRIVATE .)
target_link_libraries(weft_mpi INTERFACE stdc++ m) # for a program in C
# Integer reductions wrap round.
target_compile_options(weft_mpi PRIVATE -fwrapv)
set_target_properties(weft_mpi PROPERTIES POSITION_INDEPENDENT_CODE ON
                                          ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# What `weft mpirun` runs.
add_library(weft_mpi_launcher STATIC launcher/driver_calls.cpp launcher/job.cpp launcher/process.cpp)
target_include_directories(weft_mpi_launcher PUBLIC .)
target_link_libraries(weft_mpi_launcher PUBLIC weft_machine PRIVATE fmt::fmt)

foreach(target weft_mpi weft_mpi_launcher)
  weft_warnings(${target})
  weft_join_sources(${target})
  # Programs spend their time in the simulator.
  target_compile_options(${target} PRIVATE -Og)
endforeach()

# The compilers find the headers and the library beside their own folder, so the build folder is
# laid out as an installed tree is.
foreach(header mpi.h mpi_constants.h mpi_unsupported.h)
  configure_file(include/${header} ${PROJECT_BINARY_DIR}/include/weft/mpi/${header} COPYONLY)
endforeach()

function(weft_mpi_compiler name variable compiler)
  configure_file(compiler.in ${PROJECT_BINARY_DIR}/bin/${name} @ONLY)
endfunction()
weft_mpi_compiler(weft-mpicc WEFT_CC cc)
weft_mpi_compiler(weft-mpicxx WEFT_CXX c++)
configure_file(weft-mpiexec ${PROJECT_BINARY_DIR}/bin/weft-mpiexec COPYONLY)

include(standard_names.cmake)
weft_link_mpi_names(${PROJECT_BINARY_DIR}/bin "")
