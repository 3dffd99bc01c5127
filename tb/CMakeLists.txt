weft_library(
  weft_tb
  src/arrivals.cpp
  src/diagnosis.cpp
  src/latency_statistics.cpp
  src/load_point.cpp
  src/packet.cpp
  src/replay.cpp
  src/scoreboard.cpp
  src/sweep.cpp
  src/testbench.cpp
  src/traffic.cpp)
target_link_libraries(weft_tb PUBLIC weft_sim)
