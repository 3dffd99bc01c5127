# The Verilator runtime holds GTKWave's FST reader.
weft_test(sim_test SOURCES network_test.cpp wave_test.cpp LIBRARIES weft_tb weft_verilator)
