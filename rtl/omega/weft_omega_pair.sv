// An element and its shadow. Both get the same inputs, and the master drives the outputs.
// Any difference between their outputs raises mismatch_o two cycles later, until the next reset or
// a restart from the service port, which puts the two back in step.
// Ports and timing are those of weft_omega_element.
module weft_omega_pair (
    input wire clk_i,
    input wire rst_i,

    input  wire [ 7:0] rx_control_i,
    input  wire [63:0] rx_data_i,
    output wire [15:0] rx_credit_o,

    output wire [ 7:0] tx_control_o,
    output wire [63:0] tx_data_o,
    input  wire [15:0] tx_credit_i,

    input  wire service_i,
    output wire service_o,

    output reg  mismatch_o,
    output wire idle_o
);
  wire [7:0] shadow_control;
  wire [63:0] shadow_data;
  wire [15:0] shadow_credit;
  wire shadow_service, master_restart, shadow_restart, master_idle, shadow_idle;

  // Either copy may be the broken one, so either can restart both.
  wire rst = rst_i || master_restart || shadow_restart;
  wire differs = tx_data_o != shadow_data || tx_control_o != shadow_control ||
      rx_credit_o != shadow_credit || service_o != shadow_service;

  // The outputs take a few cycles of reset to settle.
  reg [7:0] settling_q;
  reg differed_q;

  assign idle_o = master_idle && shadow_idle && (mismatch_o ? differed_q == differs : !differed_q && !differs);

  always @(posedge clk_i) begin
    settling_q <= rst ? '1 : settling_q >> 1;
    differed_q <= differs;
    mismatch_o <= !rst && !settling_q[0] && (mismatch_o || differed_q);
  end

  // Flattened, the copies would be merged into one.
  (* keep_hierarchy *)
  weft_omega_element master (
      .clk_i       (clk_i),
      .rst_i       (rst),
      .rx_control_i(rx_control_i),
      .rx_data_i   (rx_data_i),
      .rx_credit_o (rx_credit_o),
      .tx_control_o(tx_control_o),
      .tx_data_o   (tx_data_o),
      .tx_credit_i (tx_credit_i),
      .service_i   (service_i),
      .service_o   (service_o),
      .mismatch_i  (mismatch_o),
      .restart_o   (master_restart),
      .idle_o      (master_idle)
  );
  (* keep_hierarchy *)
  weft_omega_element shadow (
      .clk_i       (clk_i),
      .rst_i       (rst),
      .rx_control_i(rx_control_i),
      .rx_data_i   (rx_data_i),
      .rx_credit_o (shadow_credit),
      .tx_control_o(shadow_control),
      .tx_data_o   (shadow_data),
      .tx_credit_i (tx_credit_i),
      .service_i   (service_i),
      .service_o   (shadow_service),
      .mismatch_i  (mismatch_o),
      .restart_o   (shadow_restart),
      .idle_o      (shadow_idle)
  );
endmodule
