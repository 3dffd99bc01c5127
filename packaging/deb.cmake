# The Debian package, which `cpack` makes in the build folder.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME weft)
set(CPACK_PACKAGE_CONTACT "The Weft project" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "open interconnect to simulate, measure and break")
set(CPACK_PACKAGE_DESCRIPTION
"A wormhole Omega network, a circuit switch, a virtual-channel router and a DMA
adapter in Verilog, with a cycle-accurate simulator built from that RTL, C++
libraries and MPI.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_IGNORE_FILES [[/\\.git/]] ${PROJECT_BINARY_DIR}/)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the shared libraries: a compiler for weft-mpicc, Graphviz for the pictures in reports, and
# what find_package(Weft) looks for.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, graphviz, libboost-context-dev, libfmt-dev, zlib1g-dev")
if(WEFT_LIBLZ4)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", liblz4-dev")
endif()
# Only a network of routers needs Verilator.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, make, verilator, yosys")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gcc-riscv64-unknown-elf, gtkwave, libsystemc-dev, libopenmpi-dev, python3-mpi4py")

include(CPack)
