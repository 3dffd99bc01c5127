// For Verilator only: gives a rising edge for each change of tick_i. A model then needs one
// evaluation a cycle, where a plain clock needs two.
module weft_sim_clock (
    input  wire tick_i,
    output wire clk_o
);
  reg seen_q = 1'b0;

  assign clk_o = tick_i != seen_q;

  always @(posedge clk_o) seen_q <= tick_i;
endmodule
