// An element in the timing harness.
module weft_omega_element_timed (
    input  wire clk_i,
    input  wire pin_i,
    output wire pin_o
);
  wire [90:0] inputs, outputs;

  weft_timing_harness #(
      .INPUTS (91),
      .OUTPUTS(91)
  ) harness (
      .clk_i    (clk_i),
      .pin_i    (pin_i),
      .pin_o    (pin_o),
      .inputs_o (inputs),
      .outputs_i(outputs)
  );

  weft_omega_element element (
      .clk_i        (clk_i),
      .rx_data_i    (inputs[63:0]),
      .rx_control_i (inputs[71:64]),
      .tx_credit_i  (inputs[79:72]),
      .tx_credit_n_i(inputs[87:80]),
      .service_i    (inputs[88]),
      .mismatch_i   (inputs[89]),
      .rst_i        (inputs[90]),
      .tx_data_o    (outputs[63:0]),
      .tx_control_o (outputs[71:64]),
      .rx_credit_o  (outputs[79:72]),
      .rx_credit_n_o(outputs[87:80]),
      .service_o    (outputs[88]),
      .restart_o    (outputs[89]),
      .idle_o       (outputs[90])
  );
endmodule
