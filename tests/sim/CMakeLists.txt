weft_test(sim_test SOURCES axi_test.cpp cluster_test.cpp network_test.cpp wave_test.cpp
          LIBRARIES weft_cluster weft_firmware weft_tb weft_fst_reader)
target_include_directories(sim_test PRIVATE ${PROJECT_SOURCE_DIR}/sim)
