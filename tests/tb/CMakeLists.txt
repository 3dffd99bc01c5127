weft_test(tb_test
  SOURCES checks_test.cpp overload_test.cpp statistics_test.cpp sweep_test.cpp traffic_test.cpp
          verdict_test.cpp
  LIBRARIES weft_tb)
