// Turns a harness's assertions, assumptions and covers into outputs that the solver tries to raise.
// An assumption counts only up to the cycle in hand, so a later one cannot hide a failure.
module weft_proof_goals #(
    parameter integer CLAIMS = 1,
    parameter integer ASSUMPTIONS = 1,
    parameter integer COVERS = 1,
    parameter integer START = 1,  // cycles in which the harness resets, and nothing is checked
    parameter integer DEPTH = 1  // of an induction
) (
    input  wire clk_i,
    output wire starting_o,

    input wire [     CLAIMS-1:0] claims_i,
    input wire [     CLAIMS-1:0] claims_enabled_i,
    input wire [ASSUMPTIONS-1:0] assumptions_i,
    input wire [ASSUMPTIONS-1:0] assumptions_enabled_i,
    input wire [     COVERS-1:0] covers_i,
    input wire [     COVERS-1:0] covers_enabled_i,

    // From the top: covers reached; claims broken after DEPTH good cycles; claims broken.
    output wire [COVERS+2*CLAIMS-1:0] verdicts_o
);
  reg [START-1:0] starting_q = '1;
  reg [DEPTH-1:0] good_q = '0;
  reg strayed_q = 1'b0;

  wire strays = strayed_q || !starting_o && |(assumptions_enabled_i & ~assumptions_i);
  wire counts = !starting_o && !strays;
  wire [CLAIMS-1:0] broken = counts ? claims_enabled_i & ~claims_i : '0;
  wire [COVERS-1:0] reached = counts ? covers_enabled_i & covers_i : '0;

  assign starting_o = starting_q[0];
  assign verdicts_o = {reached, &good_q ? broken : CLAIMS'(0), broken};

  always @(posedge clk_i) begin
    starting_q <= starting_q >> 1;
    good_q <= DEPTH'({good_q, broken == 0});
    strayed_q <= strays;
  end
endmodule
