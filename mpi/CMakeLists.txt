# What a program links. It holds nothing of the simulator, and needs only the C++ runtime.
add_library(weft_mpi STATIC
  library/buffer.cpp
  library/collectives.cpp
  library/communicators.cpp
  library/datatype.cpp
  library/environment.cpp
  library/error.cpp
  library/groups.cpp
  library/point_to_point.cpp
  library/rank.cpp
  library/reductions.cpp
  library/requests.cpp
  rank/clock.cpp
  rank/connection.cpp)
target_include_directories(weft_mpi PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                           $<INSTALL_INTERFACE:include/weft/mpi> PRIVATE .)
target_link_libraries(weft_mpi INTERFACE stdc++ m) # for a program in C
# Integer reductions wrap round.
target_compile_options(weft_mpi PRIVATE -fwrapv)
set_target_properties(weft_mpi PROPERTIES POSITION_INDEPENDENT_CODE ON
                                          ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# What `weft mpirun` runs.
add_library(weft_mpi_launcher STATIC
  launcher/call_log.cpp
  launcher/driver_calls.cpp
  launcher/environment.cpp
  launcher/job.cpp
  launcher/key_store.cpp
  launcher/launcher.cpp
  launcher/polling.cpp
  launcher/process.cpp
  launcher/provider_calls.cpp
  launcher/rank_state.cpp
  launcher/timeline.cpp)
target_include_directories(weft_mpi_launcher PUBLIC .)
target_link_libraries(weft_mpi_launcher PUBLIC weft_machine PRIVATE fmt::fmt)

# What `weft mpirun` preloads into every rank: simulated clocks, and the way into a real MPI.
add_library(weft_preload SHARED
  preload/deadlines.cpp
  preload/host_files.cpp
  preload/implementation.cpp
  preload/libc_time.cpp
  preload/mpi_functions.cpp
  preload/next.cpp
  preload/pmi_wire.cpp
  preload/real_rank.cpp
  preload/threads.cpp
  rank/clock.cpp
  rank/connection.cpp)
set(loaded weft_preload)

# What a real MPI then opens. The glob makes the next build notice once its headers are there.
file(GLOB installed_headers CONFIGURE_DEPENDS /usr/include/rdma/fabric.h
                                              /usr/lib/*/pmix2/include/pmix.h)
find_path(WEFT_LIBFABRIC_HEADERS rdma/providers/fi_prov.h)
find_library(WEFT_LIBFABRIC fabric)
find_path(WEFT_PMIX_HEADERS pmix.h PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/pmix2/include)
if(WEFT_LIBFABRIC_HEADERS AND WEFT_LIBFABRIC AND WEFT_PMIX_HEADERS)
  add_library(weft_provider SHARED provider/objects.cpp provider/pmix_client.cpp
                                   provider/provider.cpp provider/transport.cpp)
  target_include_directories(weft_provider SYSTEM PRIVATE ${WEFT_LIBFABRIC_HEADERS} ${WEFT_PMIX_HEADERS})
  target_link_libraries(weft_provider PRIVATE weft_preload ${WEFT_LIBFABRIC})
  # libfabric knows a provider by the end of its name. MPI closes it before the rank's last call.
  set_target_properties(weft_provider PROPERTIES OUTPUT_NAME weft-fi INSTALL_RPATH $ORIGIN)
  target_link_options(weft_provider PRIVATE LINKER:-z,nodelete)
  list(APPEND loaded weft_provider)
endif()

# They enter other people's programs, which may bring a newer C++ library, and no sanitizer.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/preload/exports.map)
foreach(target IN LISTS loaded)
  target_include_directories(${target} PRIVATE .)
  target_compile_options(${target} PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
  target_link_options(${target} PRIVATE -fno-sanitize=all -static-libstdc++
                      LINKER:--exclude-libs,ALL,--gc-sections
                      LINKER:--no-undefined,--version-script=${exports})
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden LINK_DEPENDS ${exports}
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/weft)
endforeach()
set(WEFT_LOADED_LIBRARIES ${loaded} PARENT_SCOPE)

foreach(target weft_mpi weft_mpi_launcher ${loaded})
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
