// Repeats each lane's bit across that lane of a wider vector, to mask all lanes in one operation.
// It is only wiring. As a block of its own, Verilator makes it a table look-up.
module weft_spread #(
    parameter integer LANES = 8,
    parameter integer WIDTH = 8
) (
    input  wire [      LANES-1:0] bits_i,
    output reg  [LANES*WIDTH-1:0] mask_o
);
  // Unlike `always @*`, this runs at time 0, so an input that never changes has a known mask.
  always_comb begin
    mask_o = '0;
    for (integer l = 0; l < LANES; l = l + 1) begin
      if (bits_i[l]) mask_o = mask_o | (LANES * WIDTH)'({WIDTH{1'b1}}) << WIDTH * l;
    end
  end
endmodule
