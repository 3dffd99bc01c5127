// A switch board with a node on each of its first-stage elements, whose other links are uncabled.
module board_bench;
  localparam integer NODES = 4;

  wire clk_i, rst_i;
  wire [31:0] rx_credit_o, rx_credit_n_o, tx_control_o;
  wire [255:0] tx_data_o;
  wire [7:0] service_o, mismatch_o, idle_o;
  wire [NODES-1:0] up_control, up_credit, up_credit_n, down_control, down_credit, down_credit_n;
  wire [8*NODES-1:0] up_data, down_data;
  wire request;

  // Node n has link 4n, which is port 0 of element n.
  function automatic [31:0] spread(input [NODES-1:0] bits);
    spread = {19'd0, bits[3], 3'd0, bits[2], 3'd0, bits[1], 3'd0, bits[0]};
  endfunction

  wire [31:0] rx_control_i = ~spread(~up_control);
  wire [31:0] tx_credit_i = spread(down_credit);
  wire [31:0] tx_credit_n_i = spread(down_credit_n);
  wire [255:0] rx_data_i = {
    152'd0, up_data[31:24], 24'd0, up_data[23:16], 24'd0, up_data[15:8], 24'd0, up_data[7:0]
  };
  wire [7:0] service_i = 8'(request) << 4;

  for (genvar n = 0; n < NODES; n = n + 1) begin : g_node
    assign {up_credit[n], up_credit_n[n]} = {rx_credit_o[4*n], rx_credit_n_o[4*n]};
    assign {down_control[n], down_data[8*n+:8]} = {tx_control_o[4*n], tx_data_o[32*n+:8]};
  end

  weft_omega_board board (.*);
  `OUTPUTS_KNOWN_weft_omega_board(board)

  always @(posedge clk_i) if (!rst_i && mismatch_o != 0) $fatal(1, "a shadow differs");

  test_clock clock (
      .clk_o(clk_i),
      .rst_o(rst_i)
  );
  test_service service (
      .clk_i    (clk_i),
      .request_o(request),
      .reply_i  (service_o[4])
  );
  test_nodes #(NODES) nodes (
      .clk_i        (clk_i),
      .rst_i        (rst_i),
      .tx_control_o (up_control),
      .tx_data_o    (up_data),
      .tx_credit_i  (up_credit),
      .tx_credit_n_i(up_credit_n),
      .rx_control_i (down_control),
      .rx_data_i    (down_data),
      .rx_credit_o  (down_credit),
      .rx_credit_n_o(down_credit_n)
  );

  initial begin
    nodes.await_links;

    // All meet in element 4, and again in element 3.
    for (integer n = 0; n < NODES; n = n + 1) nodes.send(n, 24'h01_08_10, 3, 20, 1);
    nodes.receive(3, NODES, 0);
    service.check(weft_omega_pkg::ROUTED_COUNT + 2, 1);

    nodes.send(3, 24'h01_01_f0, 3, 20, 1);
    clock.run(10);
    nodes.flip_a_wire(3);
    nodes.receive(0, 0, 1);
    nodes.await_links;
    nodes.send(3, 24'h01_01_f0, 3, 4, 1);
    nodes.receive(0, 1, 0);
    clock.pass;
  end
endmodule
