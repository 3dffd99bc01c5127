// The cluster design from power-up, with a host that reads and writes each of its windows.
module cluster_bench #(
    parameter IMAGES = "node",
    parameter [0:0] WHOLE_SELF_TEST = 1'b0  // otherwise the bench ends once node 0 has begun it
);
  wire clk_i, uart_rx_i, uart_tx_o, high_o;
  wire [7:0] led_o;

  weft_board_cluster #(
      .MHZ   (6),
      .IMAGES(IMAGES)
  ) top (
      .*
  );
  `OUTPUTS_KNOWN_weft_board_cluster(top)

  test_clock #(200000) clock (.clk_o(clk_i));
  test_bridge host (
      .clk_i (clk_i),
      .line_o(uart_rx_i),
      .line_i(uart_tx_o)
  );

  initial begin
    clock.run(200);
    host.check(weft_board_pkg::CLUSTER_NODE + weft_board_pkg::CLUSTER_NODE_RESULT, '0);
    host.write(weft_board_pkg::CLUSTER_MEMORY + 8, 32'h1234_5678);
    host.check(weft_board_pkg::CLUSTER_MEMORY + 8, 32'h1234_5678);
    host.write(weft_board_pkg::CLUSTER_SYSTEM + weft_adapter_pkg::PARTITION_SIZE, 5);
    host.check(weft_board_pkg::CLUSTER_SYSTEM + weft_adapter_pkg::PARTITION_SIZE, 5);

    wait (led_o[3]);
    if (WHOLE_SELF_TEST) wait (led_o[1:0] != 0);
    host.check(weft_board_pkg::SELF_TEST, WHOLE_SELF_TEST << weft_board_pkg::SELF_TEST_PASSED_LSB);
    clock.pass;
  end
endmodule
