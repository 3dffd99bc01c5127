// Checks that words leave in the order that they came, each once. It counts both streams, and
// follows one word, which the solver picks: so what holds of that word holds of every word.
module weft_proof_order #(
    parameter integer WIDTH = 8,
    parameter integer BITS  = 4   // of a count of the words inside
) (
    input wire clk_i,
    input wire rst_i,
    input wire pick_i, // free

    input wire             push_i,
    input wire [WIDTH-1:0] pushed_i,
    input wire             offer_i,
    input wire [WIDTH-1:0] offered_i,
    input wire             take_i,     // whatever is offered

    output reg [ BITS-1:0] level_o,
    output reg             following_o,
    output reg [ BITS-1:0] ahead_o,      // words before the one followed
    output reg [WIDTH-1:0] word_o
);
  wire pop = offer_i && take_i;

  always @* begin
    if (offer_i) assert (level_o != 0);
    if (offer_i && following_o && ahead_o == 0) assert (offered_i == word_o);
    cover (pop && following_o && ahead_o == 0);
  end

  (* lemma *) wire inside_it = !following_o || ahead_o < level_o;

  always @(posedge clk_i) begin
    level_o <= level_o + BITS'(push_i) - BITS'(pop);
    if (following_o && pop) {following_o, ahead_o} <= {ahead_o != 0, ahead_o - 1'b1};
    if (!following_o && push_i && pick_i) begin
      following_o <= 1'b1;
      ahead_o <= level_o - BITS'(pop);
      word_o <= pushed_i;
    end
    if (rst_i) {level_o, following_o} <= '0;
  end
endmodule
