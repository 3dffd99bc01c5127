// One word of a table. Yosys makes far fewer gates of this than of an indexed part-select.
module weft_proof_word #(
    parameter integer BITS  = 4,
    parameter integer WIDTH = 8
) (
    input  wire [WIDTH*2**BITS-1:0] words_i,
    input  wire [         BITS-1:0] index_i,
    output wire [        WIDTH-1:0] word_o
);
  for (genvar b = BITS; b >= 0; b = b - 1) begin : g_half
    localparam integer SIZE = WIDTH * 2 ** b;
    wire [SIZE-1:0] words;

    if (b == BITS) assign words = words_i;
    else assign words = index_i[b] ? g_half[b+1].words[SIZE+:SIZE] : g_half[b+1].words[0+:SIZE];
  end

  assign word_o = g_half[0].words;
endmodule
