// Gives a forgotten memory its first COUNT words back.
module weft_proof_words #(
    parameter integer BITS  = 8,
    parameter integer WIDTH = 8,
    parameter integer COUNT = 4
) (
    input wire clk_i,
    input wire [3*WIDTH+2*BITS-1:0] ports_i  // from a probe of the memory's PORTS
);
  wire [WIDTH-1:0] write_mask_i, write_data_i, read_data_i;
  wire [BITS-1:0] write_address_i, read_address_i;

  assign {write_data_i, write_address_i, write_mask_i, read_data_i, read_address_i} = ports_i;

  for (genvar w = 0; w < COUNT; w = w + 1) begin : g_word
    weft_proof_memory #(BITS, WIDTH) word (
        .*,
        .address_i(BITS'(w)),
        .word_o   ()
    );
  end
endmodule
