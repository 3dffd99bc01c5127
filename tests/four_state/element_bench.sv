// Four nodes on an element, or on a pair. The other ports are uncabled.
module element_bench #(
    parameter integer PORTS = 8,
    parameter [0:0] PAIRED_BANKS = 1'b0,
    parameter [0:0] SHADOWED = 1'b0,
    parameter integer STORM = 0  // a seed, for random packets and faults from power-on
);
  localparam integer NODES = 4;

  wire clk_i, rst_i, service_i, service_o;
  wire [7:0] rx_control_i, rx_credit_o, rx_credit_n_o, tx_control_o, tx_credit_i, tx_credit_n_i;
  wire [63:0] rx_data_i, tx_data_o;
  wire idle_o, restart_o, mismatch_o;

  assign {rx_control_i[7:4], rx_data_i[63:32], tx_credit_i[7:4], tx_credit_n_i[7:4]} = {4'hf, 40'd0};

  if (SHADOWED) begin : g_pair
    weft_omega_pair #(PORTS, PAIRED_BANKS) pair (.*);
    `OUTPUTS_KNOWN_weft_omega_pair(pair)

    always @(posedge clk_i) if (!rst_i && mismatch_o) $fatal(1, "the shadow differs");
  end else begin : g_element
    weft_omega_element #(PORTS, PAIRED_BANKS) element (
        .*,
        .mismatch_i(1'b0)
    );
    `OUTPUTS_KNOWN_weft_omega_element(element)
  end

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
      .tx_control_o (rx_control_i[3:0]),
      .tx_data_o    (rx_data_i[31:0]),
      .tx_credit_i  (rx_credit_o[3:0]),
      .tx_credit_n_i(rx_credit_n_o[3:0]),
      .rx_control_i (tx_control_o[3:0]),
      .rx_data_i    (tx_data_o[31:0]),
      .rx_credit_o  (tx_credit_i[3:0]),
      .rx_credit_n_o(tx_credit_n_i[3:0])
  );

  task automatic read_every_register;
    service.check(weft_omega_pkg::IDENTITY, weft_omega_pkg::IDENTITY_VALUE_RESET);
    for (integer r = 1; r <= weft_omega_pkg::TIMED_OUT; r = r + 1) begin
      service.check(r, r == weft_omega_pkg::QUEUE_LIMIT ? 256 :
                       r == weft_omega_pkg::TIMEOUT ? 16'hffff :
                       r == weft_omega_pkg::LINKS ? 16'h0f0f : 0);
    end
    for (integer r = weft_omega_pkg::ROUTED_COUNT; r < 64; r = r + 8) service.check(r, 0);
  endtask

  task automatic contend_through_the_queue;
    reg [15:0] used;

    for (integer n = 0; n < NODES; n = n + 1) nodes.send(n, 8'b0001, 1, 5 + 13 * n, 3);
    clock.run(40);
    service.read(weft_omega_pkg::QUEUE_USED, used);
    if (used == 0) $fatal(1, "the central queue is not in use");
    nodes.receive(0, 3 * NODES, 0);

    service.write(weft_omega_pkg::QUEUE_LIMIT, 2);
    for (integer n = 0; n < NODES; n = n + 1) nodes.send(n, 8'b0100 << n % 2, 1, 30, 2);
    nodes.receive(2, NODES, 0);
    nodes.receive(3, NODES, 0);
    service.check(weft_omega_pkg::ROUTED_COUNT + 1, 5);
  endtask

  // One of these packets is at the router in the cycle that its input's mask is written.
  task automatic forbid_turns_under_traffic;
    service.write(weft_omega_pkg::FORBIDDEN_TURNS, 8'b1000);
    nodes.pausing = 1'b0;
    for (integer delay = 22; delay < 30; delay = delay + 1) begin
      fork
        service.write(weft_omega_pkg::FORBIDDEN_TURNS, 8'b1000);
        begin
          clock.run(delay);
          nodes.send(0, 8'b1010, 1, 2, 1);
        end
      join
    end
    nodes.receive(1, 8, 0);
    nodes.pausing = 1'b1;
  endtask

  task automatic refuse_packets;
    nodes.send(0, 8'b1000, 1, 4, 1);  // a forbidden turn
    nodes.send(0, 8'b1_0000, 1, 4, 1);  // an uncabled port
    nodes.send(0, 0, 0, 0, 1);  // no route at all
    service.check(weft_omega_pkg::REFUSED_COUNT, 3);
  endtask

  task automatic recover_links;
    nodes.send(1, 8'b0100, 1, 40, 1);
    clock.run(10);
    nodes.flip_a_wire(1);
    nodes.receive(2, 0, 1);
    nodes.await_links;
    service.check(weft_omega_pkg::LINK_ERROR_COUNT + 1, 1);

    // The receiver is reset with a packet half sent to it, and others in the queue.
    for (integer n = 0; n < 3; n = n + 1) nodes.send(n, 8'b0100, 1, 60, 1);
    clock.run(30);
    nodes.stalling[2] = 1'b1;
    service.write(weft_omega_pkg::OUTPUTS, 8'b0100);
    nodes.reset(2);
    nodes.stalling[2] = 1'b0;
    clock.run(150);
    service.write(weft_omega_pkg::OUTPUTS, 0);
    nodes.await_links;
  endtask

  task automatic time_out_a_receiver;
    service.write(weft_omega_pkg::TIMEOUT, 20);
    nodes.stalling[3] = 1'b1;
    nodes.send(1, 8'b1000, 1, 100, 1);
    clock.run(130);
    service.check(weft_omega_pkg::TIMED_OUT, 16'h0800);
    nodes.stalling[3] = 1'b0;
    nodes.receive(3, 0, 1);
  endtask

  task automatic exchange_packets;
    nodes.await_links;
    for (integer n = 0; n < NODES; n = n + 1) nodes.send(n, 8'b1000 >> n, 1, 10, 1);
    for (integer n = 0; n < NODES; n = n + 1) nodes.receive(n, 1, 0);
  endtask

  initial begin
    clock.run(8);
    if (STORM != 0) begin
      nodes.storm(STORM, 300, 8'b1_0111, 8'b0001, 1);
    end else begin
      nodes.await_links;
      read_every_register;
      contend_through_the_queue;
      forbid_turns_under_traffic;
      refuse_packets;
      recover_links;
      time_out_a_receiver;
      service.send(1'b1, weft_omega_pkg::RESTART, 0);
    end
    exchange_packets;
    clock.pass;
  end
endmodule
