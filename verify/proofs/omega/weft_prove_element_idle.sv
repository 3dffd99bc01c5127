// An idle element's state does not change.
module weft_prove_element_idle (
    input wire clk_i,
    input wire starting_i,
    input wire reset_i,
    input wire service_i,
    input wire [7:0] rx_control_i,
    input wire [63:0] rx_data_i,
    input wire [7:0] tx_credit_i,
    input wire [7:0] tx_credit_n_i
);
  wire rst_i = starting_i || reset_i;
  wire idle_o;
  (* still = "part" *)wire skipped;

  weft_omega_element part (
      .clk_i,
      .rst_i,
      .rx_control_i,
      .rx_data_i,
      .tx_credit_i,
      .tx_credit_n_i,
      .service_i,
      .idle_o
  );
  weft_proof_rest #(8) rest (
      .*,
      .idle_i   (idle_o && !service_i),
      .cabled_o (),
      .skipped_o(skipped)
  );

  (* probe = "part.registers.port.request_q" *) wire [27:0] request;
  (* probe = "part.registers.port.receiving_q" *) wire receiving;
  (* probe = "part.rst" *) wire resetting;
  (* probe = "part.joined" *) wire [7:0] joined;
  (* probe = "part.queue.reading_q" *) wire [7:0] reading;
  (* probe = "part.queue.banks_writing" *) wire [7:0] writing;

  (* lemma *) wire requesting = resetting || receiving || request == 0;

  // weft_prove_element_paths implies the first, and weft_prove_element_queue asserts the rest.
  always @* if (idle_o) assume (joined == 0 && reading == 0 && writing == 0);

  // The free list's memory is forgotten, but is read every cycle: a word changes only if written.
  (* probe = "part.queue.free_list.ring_q.RD_ADDR" *)wire [ 7:0] address;
  (* probe = "part.queue.free_list.ring_q.RD_DATA" *)wire [ 7:0] word;
  (* probe = "part.queue.free_list.ring_q.WR_EN" *)wire [ 7:0] written;
  reg  [23:0] before_q;

  always @(posedge clk_i) before_q <= {written, address, word};
  always @* if (before_q[23:8] == {8'd0, address}) assume (word == before_q[7:0]);
endmodule
