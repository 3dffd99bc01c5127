// The free list lends chunks 0 to 255, and after that each returned chunk once, in the order that
// they came back. So it neither loses a chunk nor lends one twice, and its count is exact.
module weft_prove_free_list (
    input wire       clk_i,
    input wire       starting_i,
    input wire       reset_i,
    input wire [8:0] limit_i,
    input wire       take_i,
    input wire       return_i,
    input wire [7:0] chunk_i
);
  wire rst_i = starting_i || reset_i;
  wire give_i = return_i && !rst_i;
  wire room_o;
  wire [7:0] chunk_o, word;
  wire [8:0] used_o;

  weft_omega_free_list free_list (.*);

  (* anyconst *)wire [7:0] place;  // in the order of returns, modulo 256
  (* probe = "free_list.ring_q.WR_EN" *)wire [7:0] write_mask_i;
  (* probe = "free_list.ring_q.WR_ADDR" *)wire [7:0] write_address_i;
  (* probe = "free_list.ring_q.WR_DATA" *)wire [7:0] write_data_i;
  (* probe = "free_list.ring_q.RD_ADDR" *)wire [7:0] read_address_i;
  (* probe = "free_list.ring_q.RD_DATA" *)wire [7:0] read_data_i;

  weft_proof_memory #(8, 8) ring (
      .*,
      .address_i(place),
      .word_o   (word)
  );

  reg [8:0] out_q;
  reg [7:0] taken_q, given_q, returned_q;
  reg lapped_q, had_room_q, gave_q, waits_q;  // waits_q: returned_q has not been lent again

  wire lends_it = take_i && lapped_q && taken_q == place;

  always @(posedge clk_i) begin
    out_q <= out_q + take_i - give_i;
    {taken_q, given_q} <= {taken_q + take_i, given_q + give_i};
    {had_room_q, gave_q} <= {room_o, give_i};
    if (take_i && &taken_q) lapped_q <= 1'b1;
    if (lends_it) waits_q <= 1'b0;
    if (give_i && given_q == place) {waits_q, returned_q} <= {1'b1, chunk_i};
    if (rst_i) {out_q, taken_q, given_q, lapped_q, had_room_q, gave_q, waits_q} <= '0;
  end

  always @* begin
    assume (limit_i <= 256 && (had_room_q || !take_i) && (out_q != 0 || !give_i));

    assert (out_q <= 256 && used_o == out_q + gave_q);
    assert (room_o == (out_q + take_i < limit_i));
    if (take_i && !lapped_q) assert (chunk_o == taken_q);
    if (lends_it) assert (waits_q && chunk_o == returned_q);
    if (give_i && given_q == place) assert (!waits_q);
    cover (waits_q && take_i && give_i && place == 2);
  end

  (* probe = "free_list.take_q" *) wire [7:0] take;
  (* probe = "free_list.give_q" *) wire [7:0] give;
  (* probe = "free_list.first_lap_q" *) wire first_lap;

  wire [7:0] ahead = place - (lapped_q ? taken_q : 8'd0);

  (* lemma *) wire in_step = {take, give, first_lap} == {taken_q, given_q, !lapped_q};
  (* lemma *) wire counted = 8'(taken_q - given_q) == out_q[7:0] && (lapped_q || out_q <= taken_q);
  (* lemma *) wire room_is_real = !had_room_q || used_o < 256;
  (* lemma *) wire stocked = waits_q == (ahead < (lapped_q ? 9'd256 - out_q : 9'(given_q)));
  (* lemma *) wire kept = !waits_q || word == returned_q;
endmodule
