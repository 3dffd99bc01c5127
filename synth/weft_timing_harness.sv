// Puts a register before every input of a design and after every output, behind two pins, so that
// place and route times every path of the design and none of the package.
module weft_timing_harness #(
    parameter integer INPUTS  = 2,
    parameter integer OUTPUTS = 2
) (
    input  wire               clk_i,
    input  wire               pin_i,
    output wire               pin_o,
    output reg  [ INPUTS-1:0] inputs_o,
    input  wire [OUTPUTS-1:0] outputs_i
);
  reg [OUTPUTS-1:0] outputs_q, signature_q;

  assign pin_o = signature_q[OUTPUTS-1];

  always @(posedge clk_i) begin
    inputs_o <= {inputs_o[INPUTS-2:0], pin_i};
    outputs_q <= outputs_i;
    signature_q <= (signature_q << 1) ^ outputs_q;
  end
endmodule
