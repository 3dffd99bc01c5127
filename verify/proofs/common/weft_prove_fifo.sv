// weft_fifo keeps order, loses and repeats nothing, and offers what it has. Any inputs, any resets.
module weft_prove_fifo #(
    parameter integer WIDTH = 8,
    parameter integer DEPTH_BITS = 6,
    parameter [0:0] FAST_OUTPUT = 1'b0
) (
    input wire             clk_i,
    input wire             starting_i,
    input wire             reset_i,
    input wire             pick_i,
    input wire             valid_i,
    input wire             flag_i,
    input wire [WIDTH-1:0] data_i,
    input wire             ready_i
);
  localparam integer PLACES = 2 ** DEPTH_BITS - 1;

  wire rst_i = starting_i || reset_i;
  wire ready_o, valid_o, flag_o, empty_o, following;
  wire [WIDTH-1:0] data_o;
  wire [  WIDTH:0] word;
  wire [DEPTH_BITS:0] level, ahead;

  weft_fifo #(
      .WIDTH(WIDTH),
      .DEPTH_BITS(DEPTH_BITS),
      .FAST_OUTPUT(FAST_OUTPUT)
  ) fifo (
      .*
  );
  weft_proof_order #(
      .WIDTH(WIDTH + 1),
      .BITS (DEPTH_BITS + 1)
  ) order (
      .*,
      .push_i     (valid_i && ready_o),
      .pushed_i   ({flag_i, data_i}),
      .offer_i    (valid_o),
      .offered_i  ({flag_o, data_o}),
      .take_i     (ready_i),
      .level_o    (level),
      .following_o(following),
      .ahead_o    (ahead),
      .word_o     (word)
  );

  (* probe = "fifo.g_lane[0].memory_q[#]" *) wire [(WIDTH+1)*2**DEPTH_BITS-1:0] memory;
  (* probe = "fifo.g_lane[0].write_q" *) wire [DEPTH_BITS-1:0] write;
  (* probe = "fifo.g_lane[0].read_q" *) wire [DEPTH_BITS-1:0] read;
  (* probe = "fifo.fetched_q" *) wire [WIDTH-1:0] fetched;
  (* probe = "fifo.fetched_flag_q" *) wire fetched_flag;
  (* probe = "fifo.filling_q" *) wire filling;
  (* probe = "fifo.was_fetched_q" *) wire was_fetched;
  (* probe = "fifo.fetch" *) wire fetch;

  reg hidden_q;  // it had a word, and offered none
  always @(posedge clk_i) hidden_q <= !rst_i && level != 0 && !valid_o;

  always @* begin
    assert (empty_o == (level == 0));
    assert (valid_o || level == 0 || FAST_OUTPUT && !hidden_q);
    assert (ready_o || level > PLACES);
    // The memory is marked no_rw_check.
    assert (!(valid_i && ready_o && fetch && write == read));
    cover (following && ahead == 3 && !valid_i);
  end

  wire [DEPTH_BITS-1:0] read_steps;
  wire [DEPTH_BITS:0] counted;
  wire [1:0] outside;

  weft_proof_fifo_level #(DEPTH_BITS, FAST_OUTPUT) count (
      .write_i      (write),
      .read_i       (read),
      .filling_i    (filling),
      .was_fetched_i(was_fetched),
      .valid_i      (valid_o),
      .read_steps_o (read_steps),
      .outside_o    (outside),
      .level_o      (counted)
  );

  wire [DEPTH_BITS:0] sum = read_steps + ahead - outside;
  wire [DEPTH_BITS-1:0] place = sum < PLACES ? sum : sum - PLACES;

  (* lemma *) wire agrees = level == counted;
  (* lemma *) wire next_in_line = !(following && FAST_OUTPUT && was_fetched && ahead == valid_o) ||
      {fetched_flag, fetched} == word;

  reg [DEPTH_BITS-1:0] address_q;  // of the word followed
  wire [DEPTH_BITS-1:0] address_steps;
  wire [WIDTH:0] at_address;
  always @(posedge clk_i) if (!following) address_q <= write;

  weft_proof_lfsr_steps #(DEPTH_BITS) followed (
      .value_i(address_q),
      .steps_o(address_steps)
  );
  weft_proof_word #(DEPTH_BITS, WIDTH + 1) stored_word (
      .words_i(memory),
      .index_i(address_q),
      .word_o (at_address)
  );

  (* lemma *) wire kept = !following || ahead < outside ||
      address_q != 0 && address_steps == place && at_address == word;
endmodule
