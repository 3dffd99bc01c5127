// When the simulator stops clocking a part: from its third cycle in a row of idle_o and resting
// inputs. Resting credit wires say "none" on a cabled port, and "down" on any other,
// always.
module weft_proof_rest #(
    parameter integer PORTS = 1
) (
    input wire clk_i,
    input wire rst_i,
    input wire idle_i, // the part's idle_o, while any other inputs rest

    input wire [  PORTS-1:0] rx_control_i,
    input wire [8*PORTS-1:0] rx_data_i,
    input wire [  PORTS-1:0] tx_credit_i,
    input wire [  PORTS-1:0] tx_credit_n_i,

    output wire [PORTS-1:0] cabled_o,
    output wire skipped_o
);
  (* anyconst *) wire [PORTS-1:0] cabled;
  reg [1:0] quiet_q;

  wire quiet = idle_i && !rst_i && &rx_control_i && rx_data_i == 0 && tx_credit_i == 0 &&
      tx_credit_n_i == cabled;

  assign cabled_o  = cabled;
  assign skipped_o = quiet && &quiet_q;

  always @(posedge clk_i) quiet_q <= {quiet_q[0], quiet};
  always @* begin
    assume (((tx_credit_i | tx_credit_n_i) & ~cabled) == 0);
    cover (skipped_o);
  end
endmodule
