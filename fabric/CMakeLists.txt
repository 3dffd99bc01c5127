weft_library(weft_fabric switch_kind.cpp crossbar/crossbar.cpp element/element.cpp router/router.cpp)
target_link_libraries(weft_fabric PUBLIC weft_firmware weft_topology)
target_compile_options(weft_fabric PRIVATE -O1)
