// The number of words in one lane of a weft_fifo, from its registers.
module weft_proof_fifo_level #(
    parameter integer DEPTH_BITS = 4,
    parameter [0:0] FAST_OUTPUT = 1'b0
) (
    input wire [DEPTH_BITS-1:0] write_i,
    input wire [DEPTH_BITS-1:0] read_i,
    input wire                  filling_i,
    input wire                  was_fetched_i,
    input wire                  valid_i,

    output wire [DEPTH_BITS-1:0] read_steps_o,
    output wire [           1:0] outside_o,     // words that have left the memory
    output wire [  DEPTH_BITS:0] level_o
);
  wire [DEPTH_BITS-1:0] write_steps;
  wire wrapped = write_steps < read_steps_o || write_i == read_i && filling_i;
  wire [DEPTH_BITS-1:0] stored = write_steps - read_steps_o - DEPTH_BITS'(wrapped);

  assign outside_o = 2'(valid_i) + 2'(FAST_OUTPUT && was_fetched_i);
  assign level_o   = (DEPTH_BITS + 1)'(stored) + outside_o;

  weft_proof_lfsr_steps #(DEPTH_BITS) written (
      .value_i(write_i),
      .steps_o(write_steps)
  );
  weft_proof_lfsr_steps #(DEPTH_BITS) read (
      .value_i(read_i),
      .steps_o(read_steps_o)
  );

  (* lemma *) wire counting = write_i != 0 && read_i != 0;
  (* lemma *) wire head_first = FAST_OUTPUT ? stored == 0 || outside_o != 0 :
      valid_i || stored == 0 && !was_fetched_i;
endmodule
