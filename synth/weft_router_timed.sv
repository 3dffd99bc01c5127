// A mesh's router in the timing harness.
module weft_router_timed (
    input  wire clk_i,
    input  wire pin_i,
    output wire pin_o
);
  wire [220:0] inputs, outputs;

  weft_timing_harness #(
      .INPUTS (221),
      .OUTPUTS(221)
  ) harness (
      .clk_i    (clk_i),
      .pin_i    (pin_i),
      .pin_o    (pin_o),
      .inputs_o (inputs),
      .outputs_i(outputs)
  );

  weft_router_in_mesh router (
      .clk_i           (clk_i),
      .rx_data_i       (inputs[159:0]),
      .rx_destination_i(inputs[189:160]),
      .rx_valid_i      (inputs[194:190]),
      .rx_vc_i         (inputs[199:195]),
      .rx_head_i       (inputs[204:200]),
      .rx_tail_i       (inputs[209:205]),
      .tx_credit_i     (inputs[219:210]),
      .rst_i           (inputs[220]),
      .tx_data_o       (outputs[159:0]),
      .tx_destination_o(outputs[189:160]),
      .tx_valid_o      (outputs[194:190]),
      .tx_vc_o         (outputs[199:195]),
      .tx_head_o       (outputs[204:200]),
      .tx_tail_o       (outputs[209:205]),
      .rx_credit_o     (outputs[219:210]),
      .idle_o          (outputs[220])
  );
endmodule
