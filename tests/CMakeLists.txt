include(GoogleTest)

add_subdirectory(topology)
