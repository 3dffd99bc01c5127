// A matrix switch with each output cabled to the next input. Every link runs from a register, as in
// use, so all paths are timed, and the harness takes no room.
module weft_crossbar_timed #(
    parameter integer PORTS = 16
) (
    input  wire clk_i,
    input  wire rst_i,
    input  wire service_i,
    output wire service_o,
    output reg  idle_o
);
  wire [PORTS-1:0] control, credit, credit_n;
  wire [8*PORTS-1:0] data;
  wire idle;
  reg rst_q, service_q;

  always @(posedge clk_i) {rst_q, service_q, idle_o} <= {rst_i, service_i, idle};

  weft_crossbar #(
      .PORTS(PORTS)
  ) matrix_switch (
      .clk_i        (clk_i),
      .rst_i        (rst_q),
      .rx_control_i ({control[PORTS-2:0], control[PORTS-1]}),
      .rx_data_i    ({data[0+:8*PORTS-8], data[8*PORTS-8+:8]}),
      .rx_credit_o  (credit),
      .rx_credit_n_o(credit_n),
      .tx_control_o (control),
      .tx_data_o    (data),
      .tx_credit_i  ({credit[0], credit[PORTS-1:1]}),
      .tx_credit_n_i({credit_n[0], credit_n[PORTS-1:1]}),
      .service_i    (service_q),
      .service_o    (service_o),
      .idle_o       (idle)
  );
endmodule
