include(GoogleTest)

add_subdirectory(topology)
add_subdirectory(cli)
