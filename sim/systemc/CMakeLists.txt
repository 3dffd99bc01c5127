# Debian's SystemC is built as C++17, and checks at link time that its users say so too.
weft_library(weft_systemc src/machine_module.cpp src/tlm_device.cpp)
target_compile_definitions(weft_systemc PUBLIC SC_CPLUSPLUS=201703L)
target_include_directories(weft_systemc SYSTEM PUBLIC ${SYSTEMC_INCLUDE_DIR})
target_link_libraries(weft_systemc PUBLIC weft_cluster ${SYSTEMC_LIBRARY})
