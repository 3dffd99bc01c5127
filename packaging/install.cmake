# What `cmake --install` does. The layout is fixed, for the tree may be moved: weft-mpicc and the
# CMake package find the rest from where they are.

set(root ${PROJECT_SOURCE_DIR})
set(package lib/cmake/Weft)
set(share share/weft)

# The public libraries, and then those that only they link.
list(TRANSFORM public PREPEND weft_ OUTPUT_VARIABLE libraries)
set(unread ${libraries})
while(unread)
  list(POP_FRONT unread library)
  get_target_property(links ${library} LINK_LIBRARIES)
  foreach(link IN LISTS links)
    if(TARGET ${link} AND NOT link MATCHES "::" AND NOT link IN_LIST libraries)
      string(REGEX REPLACE "^(weft_)?(.+)" "internal_\\2" name ${link})
      set_target_properties(${link} PROPERTIES EXPORT_NAME ${name})
      list(APPEND libraries ${link})
      list(APPEND unread ${link})
    endif()
  endforeach()
endwhile()
add_dependencies(weft ${libraries}) # so that building it is enough to install

list(REMOVE_ITEM libraries weft_mpi)
install(TARGETS ${libraries} EXPORT Weft ARCHIVE DESTINATION lib/weft INCLUDES DESTINATION include)
install(TARGETS weft weft_mpi EXPORT Weft RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(TARGETS ${WEFT_LOADED_LIBRARIES} LIBRARY DESTINATION lib/weft)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/weft-mpicc ${PROJECT_BINARY_DIR}/bin/weft-mpicxx
                 ${PROJECT_BINARY_DIR}/bin/weft-mpiexec DESTINATION bin)
install(SCRIPT ${root}/mpi/standard_names.cmake CODE "weft_install_mpi_names()")

foreach(folder cli fabric firmware host_driver sim tb topology)
  install(DIRECTORY ${root}/${folder}/include/ DESTINATION include)
endforeach()
if(TARGET weft_systemc)
  install(DIRECTORY ${root}/sim/systemc/include/ DESTINATION include)
endif()
install(DIRECTORY ${root}/mpi/include/ DESTINATION include/weft/mpi)

include(CMakePackageConfigHelpers)
configure_package_config_file(WeftConfig.cmake.in package/WeftConfig.cmake
                              INSTALL_DESTINATION ${package} PATH_VARS share
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/WeftConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/package/ DESTINATION ${package})
install(EXPORT Weft NAMESPACE Weft:: FILE WeftTargets.cmake DESTINATION ${package})

install(DIRECTORY ${root}/rtl DESTINATION ${share} FILES_MATCHING REGEX [[\.(sv|vlt)$]])
set(lists ${CMAKE_CURRENT_BINARY_DIR}/rtl)
set(picorv32_in_lists "")
if(WEFT_RISCV)
  set(picorv32_in_lists picorv32/picorv32.v)
  cmake_path(GET WEFT_PICORV32 PARENT_PATH fetched)
  install(FILES ${WEFT_PICORV32} ${fetched}/COPYING DESTINATION ${share}/rtl/picorv32)

  # For weft_riscv_image(). The cross compiler must not search include/, which may be the system's.
  install(DIRECTORY ${root}/firmware/include DESTINATION ${share}/firmware)
  install(DIRECTORY ${root}/firmware/riscv/runtime DESTINATION ${share}/firmware/riscv)
  install(FILES ${root}/cmake/embed_image.cmake ${root}/cmake/riscv_image.cmake
          DESTINATION ${share}/cmake)
endif()
# Written afresh, for unlike those in the source tree they can name the processor.
execute_process(
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DFOLDER=${lists}
          -DPICORV32=${picorv32_in_lists} -P ${root}/rtl/write_lists.cmake
  COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/rtl/write_lists.cmake)
install(DIRECTORY ${lists} DESTINATION ${share})

install(DIRECTORY ${root}/scripts/slurm DESTINATION ${share} USE_SOURCE_PERMISSIONS OPTIONAL)

# The notices of the libraries that are compiled in, where Debian has them.
foreach(library libcli11-dev libjs-chart.js nlohmann-json3-dev verilator)
  install(FILES /usr/share/doc/${library}/copyright DESTINATION share/doc/weft/notices
          RENAME ${library} OPTIONAL)
endforeach()

# Laid out as they are here, so that the links between them hold.
install(FILES ${root}/LICENSE ${root}/README.md ${root}/CONTRIBUTING.md DESTINATION share/doc/weft)
install(DIRECTORY ${root}/docs ${root}/examples DESTINATION share/doc/weft USE_SOURCE_PERMISSIONS
        REGEX "/(docs/tools|build)$" EXCLUDE)

# The manual links to headers where the checkout has them.
function(weft_link_headers_from_manual folder target)
  set(link ${CMAKE_CURRENT_BINARY_DIR}/manual/${folder}/include)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manual/${folder})
  file(RELATIVE_PATH way /share/doc/weft/${folder} /${target})
  file(CREATE_LINK ${way} ${link} SYMBOLIC)
  install(FILES ${link} DESTINATION share/doc/weft/${folder})
endfunction()
foreach(folder cli fabric firmware host_driver sim sim/systemc tb topology)
  weft_link_headers_from_manual(${folder} include)
endforeach()
weft_link_headers_from_manual(mpi include/weft/mpi)
