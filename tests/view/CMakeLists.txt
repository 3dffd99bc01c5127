# Its cases join the other commands', which saves compiling and linting their headers again.
target_sources(cli_command_test PRIVATE browser.cpp report_test.cpp router_viewer_test.cpp
                                        view_command_test.cpp viewer_test.cpp)
target_include_directories(cli_command_test PRIVATE ${PROJECT_SOURCE_DIR}/tb/include)
target_link_libraries(cli_command_test PRIVATE weft_fst_reader)
target_compile_definitions(cli_command_test PRIVATE WEFT_EXAMPLE="$<TARGET_FILE:jacobi>")
add_dependencies(cli_command_test jacobi)
