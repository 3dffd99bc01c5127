// weft_round_robin grants one request whenever there is any, and a request that stands is passed
// over at most COUNT - 1 times. weft_round_robin_tree makes the same choice, so it is as fair.
module weft_prove_arbiters #(
    parameter integer COUNT = 8
) (
    input wire             clk_i,
    input wire             starting_i,
    input wire [COUNT-1:0] request_i,
    input wire             used_i       // the caller acts on this cycle's grant
);
  localparam integer BITS = $clog2(COUNT);

  (* anyconst *) wire [BITS-1:0] watched;
  reg [BITS-1:0] last_q, passed_q;

  wire [COUNT-1:0] priority_mask_i = {{COUNT - 1{1'b1}}, 1'b0} << last_q;
  wire [COUNT-1:0] grant_o, priority_mask_o;
  wire [BITS-1:0] index_o, found_index;
  wire found_o;

  weft_round_robin #(COUNT) arbiter (.*);
  weft_round_robin_tree #(COUNT) tree_arbiter (
      .*,
      .index_o(found_index)
  );

  wire served = used_i && found_o;

  always @(posedge clk_i) begin
    if (served) {last_q, passed_q} <= {found_index, passed_q + 1'b1};
    if (starting_i || !request_i[watched] || served && found_index == watched) passed_q <= '0;
    if (starting_i) last_q <= BITS'(COUNT - 1);
  end

  always @* begin
    assume (watched < COUNT);
    assert (found_o == (request_i != 0));
    assert (grant_o == COUNT'(found_o) << index_o && (grant_o & ~request_i) == 0);
    if (found_o) begin
      assert (found_index == index_o);
      assert (priority_mask_o == {{COUNT - 1{1'b1}}, 1'b0} << index_o);
    end
    if (request_i[watched] && passed_q == COUNT - 1) assert (found_index == watched);
    cover (served && passed_q == (COUNT > 8 ? 3 : COUNT - 1));
  end

  // Those between the last one served and the watched one are all that can still go first.
  wire [BITS:0] between = watched + (watched > last_q ? 0 : COUNT) - last_q - 1;
  (* lemma *) wire nearer = last_q < COUNT && passed_q + between < COUNT;
endmodule
