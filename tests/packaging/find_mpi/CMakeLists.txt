# A project that knows MPI only through CMake's own module, and nothing of Weft.
cmake_minimum_required(VERSION 3.22)
project(FindsMpi C CXX)
find_package(MPI REQUIRED)

add_executable(messages ../../mpi/programs/messages.c)
target_link_libraries(messages PRIVATE MPI::MPI_C)
add_custom_command(TARGET messages POST_BUILD
  COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 4 ${MPIEXEC_PREFLAGS} $<TARGET_FILE:messages>
  VERBATIM)
