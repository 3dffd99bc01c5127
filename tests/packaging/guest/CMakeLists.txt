# A host that takes Weft in, and fails to configure if Weft leaves a mark on it.
cmake_minimum_required(VERSION 3.22)
project(Host CXX)
enable_testing()

add_subdirectory(../../.. weft)

if(CMAKE_BUILD_TYPE OR CMAKE_EXPORT_COMPILE_COMMANDS)
  message(SEND_ERROR "Weft changed its host's settings")
endif()
get_directory_property(excluded DIRECTORY ${Weft_SOURCE_DIR} EXCLUDE_FROM_ALL)
if(NOT excluded)
  message(SEND_ERROR "Weft builds what its host does not link")
endif()

set(folders ${Weft_SOURCE_DIR})
while(folders)
  list(POP_FRONT folders folder)
  get_directory_property(below DIRECTORY ${folder} SUBDIRECTORIES)
  get_directory_property(tests DIRECTORY ${folder} TESTS)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(APPEND folders ${below})
  list(FILTER targets EXCLUDE REGEX "^weft(_|$)")
  if(tests OR targets)
    message(SEND_ERROR "${folder} gives its host: ${tests} ${targets}")
  endif()
endwhile()

add_executable(greeting ${Weft_SOURCE_DIR}/examples/outside_project/main.cpp)
target_link_libraries(greeting PRIVATE Weft::Weft Weft::host_driver Weft::machine Weft::mpi Weft::tb
                                       Weft::topology)
