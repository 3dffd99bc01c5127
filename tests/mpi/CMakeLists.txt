# The programs are built as a user's are, by weft-mpicc and weft-mpicxx, or by Open MPI's compilers.
set(bin ${PROJECT_BINARY_DIR}/bin)
set(built ${CMAKE_CURRENT_BINARY_DIR}/programs)
file(MAKE_DIRECTORY ${built})
file(GLOB headers ${PROJECT_SOURCE_DIR}/mpi/include/*.h)
set(programs)

# The further arguments are what the compiler needs.
function(weft_mpi_program prefix source compiler)
  cmake_path(GET source STEM name)
  add_custom_command(
    OUTPUT ${built}/${prefix}${name}
    COMMAND ${compiler} -Wall -Wextra -Wpedantic $<$<BOOL:${WEFT_WERROR}>:-Werror>
            ${CMAKE_CURRENT_SOURCE_DIR}/programs/${source} -o ${built}/${prefix}${name}
    DEPENDS programs/${source} programs/expect.h ${ARGN}
    COMMAND_EXPAND_LISTS VERBATIM)
  set(programs ${programs} ${built}/${prefix}${name} PARENT_SCOPE)
endfunction()

set(portable clocks.c collectives.c late.c messages.c requests.c scenes.c timing.c)
foreach(source ${portable} communicators.c pairs.c reductions.c spin.c)
  weft_mpi_program("" ${source} ${bin}/weft-mpicc ${headers} ${bin}/weft-mpicc weft_mpi)
endforeach()
foreach(source ring.cpp threads.cpp)
  weft_mpi_program("" ${source} ${bin}/weft-mpicxx ${headers} ${bin}/weft-mpicxx weft_mpi)
endforeach()
foreach(source ${portable} beyond.c multiple.c side_doors.c)
  weft_mpi_program(openmpi- ${source} mpicc.openmpi)
endforeach()
weft_mpi_program(openmpi- heat.f90 mpif90.openmpi)
add_custom_target(mpi_programs DEPENDS ${programs})

# Its cases join the other commands', which saves compiling and linting their headers again.
target_sources(cli_command_test PRIVATE ending_test.cpp open_mpi_test.cpp program_test.cpp
                                        time_test.cpp)
target_compile_definitions(cli_command_test PRIVATE WEFT_MPI_PROGRAMS="${built}")
add_dependencies(cli_command_test mpi_programs)

add_custom_target(compare-mpich
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare_mpich ${bin}/weft ${built}
  USES_TERMINAL VERBATIM)
add_dependencies(compare-mpich weft mpi_programs)
