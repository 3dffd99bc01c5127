// Sixteen traffic nodes of the `omega` design, with a link end facing each. The test stands for the
// fabric between those ends.
module weft_test_traffic (
    input wire clk_i,
    input wire rst_i,

    input  wire [9:0] length_i,
    input  wire       flip_i,
    input  wire       create_i,
    input  wire [3:0] source_i,
    input  wire       forget_all_i,
    input  wire       forget_used_i,
    input  wire       offer_i,
    input  wire [3:0] destination_i,
    output wire       all_assigned_o,
    output wire [4:0] sent_o,
    output wire [4:0] arrived_o,
    output wire [4:0] far_o,
    output wire       waiting_o,
    output wire       full_o,
    output wire       marked_o,
    output wire       wrong_o,
    output wire       link_error_o,

    // What the nodes send.
    output wire [ 15:0] up_valid_o,
    output wire [ 15:0] up_end_o,
    output wire [127:0] up_data_o,
    input  wire [ 15:0] up_ready_i,

    // What they are sent, and bits of its wires to invert.
    input  wire [ 15:0] down_valid_i,
    input  wire [ 15:0] down_end_i,
    input  wire [127:0] down_data_i,
    output wire [ 15:0] down_ready_o,
    input  wire [127:0] damage_i
);
  wire [15:0] tx_control_o, tx_credit_i, tx_credit_n_i, rx_control_i, rx_credit_o, rx_credit_n_o;
  wire [127:0] tx_data_o, down_data;

  weft_traffic_nodes #(
      .MASK_ROUTES(1'b1),
      .TWO_STAGES(1'b1),
      .NODES(16)
  ) nodes (
      .*,
      .rx_data_i(down_data ^ damage_i)
  );

  /* verilator lint_off PINMISSING */  // the test needs no other output
  weft_link_rx #(
      .LANES(16),
      .DEPTH_BITS(5)
  ) up (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .link_control_i(tx_control_o),
      .link_data_i(tx_data_o),
      .link_credit_o(tx_credit_i),
      .link_credit_n_o(tx_credit_n_i),
      .valid_o(up_valid_o),
      .end_o(up_end_o),
      .data_o(up_data_o),
      .ready_i(up_ready_i),
      .abort_i('0)
  );

  weft_link_tx #(
      .LANES(16)
  ) down (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .valid_i(down_valid_i),
      .end_i(down_end_i),
      .data_i(down_data_i),
      .ready_o(down_ready_o),
      .drop_i('0),
      .cannot_stall_i('0),
      .link_control_o(rx_control_i),
      .link_data_o(down_data),
      .link_credit_i(rx_credit_o),
      .link_credit_n_i(rx_credit_n_o)
  );
  /* verilator lint_on PINMISSING */
endmodule
