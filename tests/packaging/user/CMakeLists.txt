# Uses what examples/outside_project does not: every header, MPI, and a program for the RISC-V node.
cmake_minimum_required(VERSION 3.22)
project(User C CXX)
find_package(Weft REQUIRED COMPONENTS host_driver machine mpi tb topology)
set(root ${PROJECT_SOURCE_DIR}/../../..)

get_target_property(include Weft::topology INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB headers RELATIVE ${include} ${include}/weft/*/*.hpp)
list(FILTER headers EXCLUDE REGEX systemc/)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
file(WRITE ${PROJECT_BINARY_DIR}/headers.cpp ${headers})
add_library(headers OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
target_link_libraries(headers PRIVATE Weft::Weft)

add_executable(messages ${root}/tests/mpi/programs/messages.c)
target_link_libraries(messages PRIVATE Weft::mpi)
add_custom_command(TARGET messages POST_BUILD COMMAND Weft::cli mpirun -n 4 $<TARGET_FILE:messages>)

if(COMMAND weft_riscv_image)
  weft_riscv_image(echo SOURCES ${root}/firmware/riscv/programs/echo.cpp)
endif()
