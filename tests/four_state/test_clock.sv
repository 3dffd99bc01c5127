// The clock, the shortest power-on reset that the manual allows, and a limit on a bench's length.
module test_clock #(
    parameter integer LIMIT = 10000  // in cycles
) (
    output reg  clk_o = 1'b0,
    output wire rst_o
);
  integer cycle = 0;

  assign rst_o = cycle < 8;

  always #5 clk_o = !clk_o;

  always @(posedge clk_o) begin
    cycle <= cycle + 1;
    if (cycle == LIMIT) $fatal(1, "the bench has not ended after %0d cycles", LIMIT);
  end

  task automatic run(input integer cycles);
    repeat (cycles) @(posedge clk_o);
  endtask

  task automatic pass;
    $display("%0d cycles\nPASS", cycle);
    $finish;
  endtask
endmodule
