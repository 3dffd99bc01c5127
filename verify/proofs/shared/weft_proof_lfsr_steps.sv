// How many steps a counter of weft_lfsr_pkg is past FIRST, so that lemmas can do sums with it.
module weft_proof_lfsr_steps #(
    parameter integer BITS = 4
) (
    input  wire [BITS-1:0] value_i,  // not zero
    output wire [BITS-1:0] steps_o
);
  function automatic [BITS*2**BITS-1:0] steps_of_all(input [9:0] taps);
    reg [9:0] value;
    integer steps;
    begin
      steps_of_all = '0;
      value = weft_lfsr_pkg::FIRST;
      for (steps = 0; steps < 2 ** BITS - 1; steps = steps + 1) begin
        steps_of_all[BITS*value+:BITS] = steps;
        value = (value >> 1) ^ (value[0] ? taps : 10'd0);
      end
    end
  endfunction

  localparam [BITS*2**BITS-1:0] STEPS = steps_of_all(weft_lfsr_pkg::TAPS[10*(BITS-2)+:10]);

  weft_proof_word #(BITS, BITS) look_up (
      .words_i(STEPS),
      .index_i(value_i),
      .word_o (steps_o)
  );
endmodule
