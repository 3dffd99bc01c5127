// weft_queue keeps order, loses and repeats nothing, and offers what it has. Any inputs, any resets.
module weft_prove_queue #(
    parameter integer WIDTH = 8,
    parameter integer DEPTH_BITS = 5
) (
    input wire             clk_i,
    input wire             starting_i,
    input wire             reset_i,
    input wire             pick_i,
    input wire             valid_i,
    input wire [WIDTH-1:0] data_i,
    input wire             ready_i
);
  wire rst_i = starting_i || reset_i;
  wire ready_o, valid_o, following;
  wire [WIDTH-1:0] data_o, word;
  wire [DEPTH_BITS:0] level_o, level, ahead;

  weft_queue #(WIDTH, DEPTH_BITS) queue (.*);
  weft_proof_order #(
      .WIDTH(WIDTH),
      .BITS (DEPTH_BITS + 1)
  ) order (
      .*,
      .push_i     (valid_i && ready_o),
      .pushed_i   (data_i),
      .offer_i    (valid_o),
      .offered_i  (data_o),
      .take_i     (ready_i),
      .level_o    (level),
      .following_o(following),
      .ahead_o    (ahead),
      .word_o     (word)
  );

  (* probe = "queue.memory_q[#]" *) wire [WIDTH*2**DEPTH_BITS-1:0] memory;
  (* probe = "queue.write_q" *) wire [DEPTH_BITS-1:0] write;
  (* probe = "queue.read_q" *) wire [DEPTH_BITS-1:0] read;

  reg hidden_q;  // it had a word, and offered none
  reg [DEPTH_BITS-1:0] address_q;  // of the word followed

  always @(posedge clk_i) begin
    hidden_q <= !rst_i && level != 0 && !valid_o;
    if (!following) address_q <= write;
  end

  always @* begin
    assert (level_o == level);
    assert (ready_o == (level < 2 ** DEPTH_BITS));
    assert (valid_o || !hidden_q);
    cover (following && ahead == 3 && !valid_i);
  end

  wire [DEPTH_BITS-1:0] stored = write - read;
  wire [DEPTH_BITS-1:0] place = read + ahead - valid_o;
  wire [WIDTH-1:0] at_address;

  weft_proof_word #(DEPTH_BITS, WIDTH) stored_word (
      .words_i(memory),
      .index_i(address_q),
      .word_o (at_address)
  );

  (* lemma *)wire agrees = level == stored + valid_o && (valid_o || level < 2);
  (* lemma *)wire kept = !following || ahead < valid_o || address_q == place && at_address == word;
endmodule
