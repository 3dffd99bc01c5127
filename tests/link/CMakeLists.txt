weft_verilate(ShallowLinkModel TOP weft_link ARGS -GDEPTH_BITS=5)
weft_test(link_test SOURCES loopback_test.cpp recovery_test.cpp wire_test.cpp
          LIBRARIES ShallowLinkModel weft_tb)

weft_verilate(LinkSenderModel TOP weft_link_tx)
weft_test(link_modules_test SOURCES checks_test.cpp sender_test.cpp
          LIBRARIES LinkSenderModel ShallowLinkModel weft_tb)
