# The models that runs use, and slower builds of the same RTL for waveforms and fault injection.
weft_verilate(PairModel TOP weft_omega_pair OPTIMISE -O2)
weft_verilate(ElementModel TOP weft_omega_element OPTIMISE -O2)
weft_verilate(LinkModel TOP weft_link OPTIMISE -O2)
weft_verilate(OpenPairModel TOP weft_omega_pair OPTIMISE -Og ARGS --trace-fst --public-flat-rw)
weft_verilate(OpenLinkModel TOP weft_link OPTIMISE -Og ARGS --trace-fst)

weft_library(weft_sim src/delay_line.cpp src/network.cpp src/part_factory.cpp src/service.cpp
             src/start_up.cpp src/workers.cpp)
target_link_libraries(weft_sim PUBLIC weft_topology
                      PRIVATE PairModel ElementModel LinkModel OpenPairModel OpenLinkModel)
