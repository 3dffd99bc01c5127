// One AXI channel: an offer stands, unchanged, until it is taken, and a reset withdraws it.
module weft_proof_channel #(
    parameter integer WIDTH = 1,
    parameter [0:0] OURS = 1'b1  // asserted of the design; otherwise assumed of the other side
) (
    input wire             clk_i,
    input wire             rst_i,
    input wire             valid_i,
    input wire             ready_i,
    input wire [WIDTH-1:0] payload_i,
    input wire             allowed_i   // the other channels permit this offer
);
  reg waited_q, was_reset_q;
  reg [WIDTH-1:0] payload_q;

  always @(posedge clk_i) begin
    waited_q <= valid_i && !ready_i && !rst_i;
    was_reset_q <= rst_i;
    payload_q <= payload_i;
  end

  wire stands = !waited_q || valid_i && payload_i == payload_q;
  wire permitted = !valid_i || allowed_i && !was_reset_q;

  if (OURS) begin : g_ours
    always @* begin
      assert (stands);
      assert (permitted);
    end
  end else begin : g_theirs
    always @* assume (stands && permitted);
  end
endmodule
