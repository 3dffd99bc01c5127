// An idle adapter's state does not change.
module weft_prove_adapter_idle (
    input wire clk_i,
    input wire starting_i,
    input wire reset_i,
    input wire service_i,
    s_awvalid_i,
    s_wvalid_i,
    s_arvalid_i,
    m_rvalid_i,
    m_bvalid_i,
    input wire rx_control_i,
    input wire [7:0] rx_data_i,
    input wire tx_credit_i,
    input wire tx_credit_n_i
);
  wire rst_i = starting_i || reset_i;
  wire idle_o;
  (* still = "part" *)wire skipped;

  weft_adapter #(32, 16) part (
      .clk_i,
      .rst_i,
      .rx_control_i,
      .rx_data_i,
      .tx_credit_i,
      .tx_credit_n_i,
      .service_i,
      .s_awvalid_i,
      .s_wvalid_i,
      .s_arvalid_i,
      .m_rvalid_i,
      .m_bvalid_i,
      .idle_o
  );
  weft_proof_rest #(1) rest (
      .*,
      .idle_i(idle_o &&
              {service_i, s_awvalid_i, s_wvalid_i, s_arvalid_i, m_rvalid_i, m_bvalid_i} == 0),
      .cabled_o(),
      .skipped_o(skipped)
  );

  (* probe = "part.service.port.request_q" *) wire [27:0] request;
  (* probe = "part.service.port.receiving_q" *) wire receiving;
  (* probe = "part.m_awvalid_o" *) wire writes;
  (* probe = "part.m_arvalid_o" *) wire reads;

  (* lemma *) wire requesting = receiving || request == 0;

  // weft_prove_adapter_buses asserts this.
  always @* if (idle_o) assume (!writes && !reads);
endmodule
