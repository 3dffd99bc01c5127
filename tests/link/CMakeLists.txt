weft_verilate(ShallowLinkModel TOP weft_link ARGS -GDEPTH_BITS=5)
weft_test(link_test SOURCES loopback_test.cpp recovery_test.cpp wire_test.cpp
          LIBRARIES ShallowLinkModel weft_tb)
