// A traffic design from power-up: its self-test, which a host watches, and then a run of the host's.
module traffic_bench #(
    parameter [3:0] FABRIC = weft_board_pkg::CROSSBAR,
    parameter integer NODES = 4
);
  localparam [15:0] IDENTITY = FABRIC == weft_board_pkg::CROSSBAR ?
      weft_crossbar_pkg::IDENTITY_VALUE_RESET : weft_omega_pkg::IDENTITY_VALUE_RESET;

  wire clk_i, uart_rx_i, uart_tx_o, high_o;
  wire [7:0] led_o;

  weft_board_traffic #(
      .MHZ   (6),
      .LEDS  (8),
      .FABRIC(FABRIC),
      .NODES (NODES)
  ) top (
      .*
  );
  `OUTPUTS_KNOWN_weft_board_traffic(top)

  test_clock #(40000) clock (.clk_o(clk_i));
  test_bridge host (
      .clk_i (clk_i),
      .line_o(uart_rx_i),
      .line_i(uart_tx_o)
  );

  initial begin
    clock.run(200);
    // The check of the outputs sees what these return, before anything has set it.
    host.transact(1'b0, weft_board_pkg::TRAFFIC_STATUS, '0);
    host.transact(1'b0, weft_board_pkg::TRAFFIC_LATENCY, '0);
    host.transact(1'b0, weft_board_pkg::SERVICE, '0);
    host.check(weft_board_pkg::IDENTITY, weft_board_pkg::IDENTITY_VALUE_RESET);
    host.write(weft_board_pkg::SERVICE, '0);
    host.check(weft_board_pkg::SERVICE, {1'b1, IDENTITY});

    wait (led_o[1:0] != 0);
    host.check(weft_board_pkg::SELF_TEST, 1 << weft_board_pkg::SELF_TEST_PASSED_LSB);

    host.write(weft_board_pkg::TRAFFIC_CYCLES, 500);
    host.write(weft_board_pkg::TRAFFIC_RUN, 7);
    wait (!led_o[3]);
    host.check(weft_board_pkg::TRAFFIC_STATUS, '0);
    host.transact(1'b0, weft_board_pkg::TRAFFIC_ARRIVED, '0);
    if (host.reply[47:16] == 0) $fatal(1, "nothing arrived in the host's run");
    clock.pass;
  end
endmodule
