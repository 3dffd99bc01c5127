// weft_link, clocked by weft_sim_clock.
module weft_sim_link (
    input  wire       tick_i,
    input  wire       rst_i,
    input  wire       send_valid_i,
    input  wire       send_end_i,
    input  wire [7:0] send_data_i,
    output wire       send_ready_o,
    output wire       receive_valid_o,
    output wire       receive_end_o,
    output wire [7:0] receive_data_o,
    input  wire       receive_ready_i,
    output wire       tx_control_o,
    output wire [7:0] tx_data_o,
    input  wire       tx_credit_i,
    input  wire       tx_credit_n_i,
    input  wire       rx_control_i,
    input  wire [7:0] rx_data_i,
    output wire       rx_credit_o,
    output wire       rx_credit_n_o,
    output wire       tx_up_o,
    output wire       rx_up_o,
    output wire       crc_error_o,
    output wire       framing_error_o,
    output wire       idle_o
);
  wire clk_i;

  weft_sim_clock clock (
      .tick_i(tick_i),
      .clk_o (clk_i)
  );
  weft_link link (.*);
endmodule
