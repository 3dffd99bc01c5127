// Steps through 2**WIDTH - 1 values in a fixed, scrambled order, for one gate instead of an adder.
// Every output is a function of registered state only.
module weft_lfsr_counter #(
    parameter integer WIDTH = 6  // 2 to 10
) (
    input  wire             clk_i,
    input  wire             rst_i,
    input  wire             step_i,
    output wire [WIDTH-1:0] value_o,
    output wire [WIDTH-1:0] next_o,   // the value after a step
    output wire             last_o    // a step returns to the reset value
);
  if (WIDTH < 2 || WIDTH > 10) begin : g_bad_width
    $error("WIDTH must be 2 to 10");
  end

  // Feedback masks of maximal-length Galois registers, from 10 bits down to 2.
  localparam [89:0] ALL_TAPS = {
    10'h240, 10'h110, 10'h0b8, 10'h060, 10'h030, 10'h014, 10'h00c, 10'h006, 10'h003
  };
  localparam [WIDTH-1:0] TAPS = ALL_TAPS[10*(WIDTH-2)+:WIDTH];

  reg [WIDTH-1:0] value_q;

  assign value_o = value_q;
  assign next_o  = (value_q >> 1) ^ (TAPS & {WIDTH{value_q[0]}});
  assign last_o  = value_q == WIDTH'(2);

  always @(posedge clk_i) begin
    if (rst_i) value_q <= WIDTH'(1);
    else if (step_i) value_q <= next_o;
  end
endmodule
