weft_test(cli_io_test
  SOURCES booksim_test.cpp input_test.cpp output_test.cpp
  LIBRARIES weft_cli_io)
