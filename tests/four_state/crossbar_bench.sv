// Four nodes on a matrix switch. Any other ports are uncabled.
module crossbar_bench #(
    parameter integer PORTS = 4,
    parameter integer STORM = 0  // a seed, for random packets and faults from power-on
);
  localparam integer NODES = 4;
  localparam [7:0] HOLD = weft_crossbar_pkg::HOLD;

  wire clk_i, rst_i, service_i, service_o, idle_o;
  wire [NODES-1:0] up_control, down_credit, down_credit_n;
  wire [8*NODES-1:0] up_data;
  wire [PORTS-1:0] rx_credit_o, rx_credit_n_o, tx_control_o;
  wire [8*PORTS-1:0] tx_data_o;
  wire [PORTS-1:0] rx_control_i = {{PORTS{1'b1}}, up_control};
  wire [8*PORTS-1:0] rx_data_i = up_data;
  wire [PORTS-1:0] tx_credit_i = down_credit, tx_credit_n_i = down_credit_n;

  weft_crossbar #(PORTS) crossbar (.*);
  `OUTPUTS_KNOWN_weft_crossbar(crossbar)

  test_clock clock (
      .clk_o(clk_i),
      .rst_o(rst_i)
  );
  test_service service (
      .clk_i    (clk_i),
      .request_o(service_i),
      .reply_i  (service_o)
  );
  test_nodes #(NODES) nodes (
      .clk_i        (clk_i),
      .rst_i        (rst_i),
      .tx_control_o (up_control),
      .tx_data_o    (up_data),
      .tx_credit_i  (rx_credit_o[3:0]),
      .tx_credit_n_i(rx_credit_n_o[3:0]),
      .rx_control_i (tx_control_o[3:0]),
      .rx_data_i    (tx_data_o[31:0]),
      .rx_credit_o  (down_credit),
      .rx_credit_n_o(down_credit_n)
  );

  task automatic read_every_register;
    service.check(weft_crossbar_pkg::IDENTITY, weft_crossbar_pkg::IDENTITY_VALUE_RESET);
    service.check(weft_crossbar_pkg::PORT_COUNT, PORTS);
    service.check(weft_crossbar_pkg::TIMEOUT, 16'hffff);
    for (integer v = weft_crossbar_pkg::DISABLED; v <= weft_crossbar_pkg::LINK_LOST; v = v + 4) begin
      service.check(v,
                    v == weft_crossbar_pkg::INPUT_UP || v == weft_crossbar_pkg::OUTPUT_UP ? 15 : 0);
    end
    for (integer k = 0; k < 4; k = k + 1) service.check(weft_crossbar_pkg::CALL_COUNT + 64 * k, 0);
  endtask

  // It comes first, so that it borrows outputs that have never had a circuit.
  task automatic broadcast;
    nodes.send(0, {64'b1110, weft_crossbar_pkg::BROADCAST}, 9, 20, 1);
    nodes.send(1, {64'b1111, weft_crossbar_pkg::BROADCAST}, 9, 30, 1);
    for (integer n = 0; n < NODES; n = n + 1) nodes.receive(n, n == 0 ? 1 : 2, 0);
  endtask

  task automatic refuse_calls;
    nodes.send(2, 8'h3f, 1, 4, 1);
    nodes.send(2, 0, 0, 0, 1);
    nodes.send(2, weft_crossbar_pkg::BROADCAST, 1, 3, 1);  // its set is cut short
    service.check(weft_crossbar_pkg::REFUSED_COUNT + 2, 1);
  endtask

  task automatic contend;
    for (integer n = 0; n < NODES; n = n + 1) nodes.send(n, 0, 1, 5 + 9 * n, 3);
    nodes.receive(0, 3 * NODES, 0);
  endtask

  task automatic hold_and_evict;
    nodes.send(1, HOLD | 2, 1, 10, 2);
    nodes.send(1, weft_crossbar_pkg::RELEASE, 1, 0, 1);
    nodes.send(1, HOLD | 2, 1, 10, 1);
    nodes.receive(2, 3, 0);
    service.write(weft_crossbar_pkg::TIMEOUT, 40);
    nodes.send(3, 2, 1, 10, 1);
    nodes.receive(2, 1, 0);
    service.check(weft_crossbar_pkg::TIMED_OUT, 16'b0100);
    nodes.await_links;
  endtask

  task automatic recover_links;
    nodes.send(3, 1, 1, 40, 1);
    clock.run(15);
    nodes.flip_a_wire(3);
    nodes.receive(1, 0, 1);
    nodes.await_links;
    service.check(weft_crossbar_pkg::LINK_ERROR_COUNT + 3, 1);

    nodes.send(0, 3, 1, 60, 1);
    clock.run(30);
    nodes.reset(3);
    clock.run(60);
    service.check(weft_crossbar_pkg::DROPPED, 16'b1000);
  endtask

  task automatic exchange_packets;
    nodes.await_links;
    for (integer n = 0; n < NODES; n = n + 1) nodes.send(n, 3 - n, 1, 10, 1);
    for (integer n = 0; n < NODES; n = n + 1) nodes.receive(n, 1, 0);
  endtask

  initial begin
    clock.run(8);
    if (STORM != 0) begin
      nodes.storm(STORM, 300, 8'b111, weft_crossbar_pkg::BROADCAST, 9);
    end else begin
      nodes.await_links;
      read_every_register;
      broadcast;
      refuse_calls;
      contend;
      hold_and_evict;
      recover_links;
      exchange_packets;
      service.send(1'b1, weft_crossbar_pkg::RESTART, 0);
    end
    exchange_packets;
    clock.pass;
  end
endmodule
