// Two byte streams joined by a switch element: node n is a weft_link on port n, and has lane n of
// each vector here. docs/using_the_rtl.md explains it.
module two_nodes (
    input wire clk_i,
    input wire rst_i,

    input  wire [ 1:0] send_valid_i,
    input  wire [ 1:0] send_end_i,
    input  wire [15:0] send_data_i,
    output wire [ 1:0] send_ready_o,

    output wire [ 1:0] receive_valid_o,
    output wire [ 1:0] receive_end_o,
    output wire [15:0] receive_data_o,
    input  wire [ 1:0] receive_ready_i,

    output wire up_o  // a packet that is sent before this may be refused
);
  // Named for the direction of the data. Credits run the other way.
  wire [7:0] in_control, in_credit, in_credit_n, out_control, out_credit, out_credit_n;
  wire [63:0] in_data, out_data;
  wire [1:0] tx_up, rx_up;

  assign up_o = &{tx_up, rx_up};

  // Ports 2 to 7 have no cable.
  assign in_control[7:2] = '1;
  assign {in_data[63:16], out_credit[7:2], out_credit_n[7:2]} = '0;

  weft_omega_element element (
      .clk_i        (clk_i),
      .rst_i        (rst_i),
      .rx_control_i (in_control),
      .rx_data_i    (in_data),
      .rx_credit_o  (in_credit),
      .rx_credit_n_o(in_credit_n),
      .tx_control_o (out_control),
      .tx_data_o    (out_data),
      .tx_credit_i  (out_credit),
      .tx_credit_n_i(out_credit_n),
      .service_i    (1'b0),
      .service_o    (),
      .mismatch_i   (1'b0),
      .restart_o    (),
      .idle_o       ()
  );

  for (genvar n = 0; n < 2; n = n + 1) begin : g_node
    weft_link link (
        .clk_i          (clk_i),
        .rst_i          (rst_i),
        .send_valid_i   (send_valid_i[n]),
        .send_end_i     (send_end_i[n]),
        .send_data_i    (send_data_i[8*n+:8]),
        .send_ready_o   (send_ready_o[n]),
        .receive_valid_o(receive_valid_o[n]),
        .receive_end_o  (receive_end_o[n]),
        .receive_data_o (receive_data_o[8*n+:8]),
        .receive_ready_i(receive_ready_i[n]),
        .tx_control_o   (in_control[n]),
        .tx_data_o      (in_data[8*n+:8]),
        .tx_credit_i    (in_credit[n]),
        .tx_credit_n_i  (in_credit_n[n]),
        .rx_control_i   (out_control[n]),
        .rx_data_i      (out_data[8*n+:8]),
        .rx_credit_o    (out_credit[n]),
        .rx_credit_n_o  (out_credit_n[n]),
        .tx_up_o        (tx_up[n]),
        .rx_up_o        (rx_up[n]),
        .crc_error_o    (),
        .framing_error_o(),
        .idle_o         ()
    );
  end
endmodule
