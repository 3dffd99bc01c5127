# The address and thread variants: Weft's C++ is sanitized, and the models are the outer build's.

function(weft_verilate name)
  weft_borrow_model(${name})
endfunction()

# CMAKE_CXX_FLAGS names the sanitizers. Optimising their code takes longer than the tests save.
set(CMAKE_CXX_FLAGS_RELEASE -Og)
add_compile_options(-g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
# Verilator's waveform writer stores unaligned words.
target_compile_options(weft_verilator PRIVATE -fno-sanitize=alignment)
