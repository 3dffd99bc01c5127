// An idle link's state does not change.
module weft_prove_link_idle (
    input wire clk_i,
    input wire starting_i,
    input wire reset_i,
    input wire send_valid_i,
    input wire rx_control_i,
    input wire [7:0] rx_data_i,
    input wire tx_credit_i,
    input wire tx_credit_n_i
);
  wire rst_i = starting_i || reset_i;
  wire idle_o;
  (* still = "part" *)wire skipped;

  weft_link part (
      .clk_i,
      .rst_i,
      .rx_control_i,
      .rx_data_i,
      .tx_credit_i,
      .tx_credit_n_i,
      .send_valid_i,
      .idle_o
  );
  weft_proof_rest #(1) rest (
      .*,
      .idle_i   (idle_o && !send_valid_i),
      .cabled_o (),
      .skipped_o(skipped)
  );
endmodule
