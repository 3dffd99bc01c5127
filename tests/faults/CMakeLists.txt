weft_test(faults_test SOURCES campaign_test.cpp congestion_test.cpp fault_text_test.cpp
          ledger_test.cpp manager_test.cpp overlap_test.cpp
          LIBRARIES weft_faults)
target_include_directories(faults_test PRIVATE ${PROJECT_SOURCE_DIR}/tb/src)
