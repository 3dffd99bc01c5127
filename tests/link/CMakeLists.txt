weft_verilate(ShallowLinkModel TOP weft_link ARGS -GDEPTH_BITS=5)
weft_test(link_test SOURCES loopback_test.cpp recovery_test.cpp wire_test.cpp
          LIBRARIES ShallowLinkModel weft_tb)

weft_verilate(LinkReceiverModel TOP weft_link_rx ARGS -GDEPTH_BITS=4)
weft_verilate(LinkSenderModel TOP weft_link_tx)
weft_test(link_modules_test SOURCES checks_test.cpp receiver_test.cpp sender_test.cpp
          LIBRARIES LinkReceiverModel LinkSenderModel ShallowLinkModel weft_tb)
