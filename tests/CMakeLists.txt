include(GoogleTest)

add_subdirectory(common)
add_subdirectory(link)
add_subdirectory(omega)
add_subdirectory(topology)
add_subdirectory(sim)
add_subdirectory(tb)
add_subdirectory(cli)
