// Gives a forgotten memory one word back: the one at address_i, which must be constant.
// It starts with any value. Every other word still reads as anything.
module weft_proof_memory #(
    parameter integer BITS  = 8,
    parameter integer WIDTH = 8
) (
    input wire            clk_i,
    input wire [BITS-1:0] address_i,

    input wire [WIDTH-1:0] write_mask_i,
    input wire [ BITS-1:0] write_address_i,
    input wire [WIDTH-1:0] write_data_i,
    input wire [ BITS-1:0] read_address_i,
    input wire [WIDTH-1:0] read_data_i,

    output reg [WIDTH-1:0] word_o
);
  always @(posedge clk_i)
    if (write_address_i == address_i)
      word_o <= word_o & ~write_mask_i | write_data_i & write_mask_i;

  always @* if (read_address_i == address_i) assume (read_data_i == word_o);
endmodule
