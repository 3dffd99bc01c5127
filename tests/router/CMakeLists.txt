weft_test(router_test SOURCES gearbox_test.cpp network_test.cpp property_test.cpp
          LIBRARIES weft_machine weft_tb)

target_sources(cli_command_test PRIVATE cache_test.cpp)
