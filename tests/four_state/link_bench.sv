// Two links, back to back: traffic, backpressure, a flipped wire, and a reset of one end.
module link_bench;
  wire clk, rst;
  wire [1:0] control, credit, credit_n;
  wire [15:0] data;

  test_clock clock (
      .clk_o(clk),
      .rst_o(rst)
  );
  test_nodes nodes (
      .clk_i        (clk),
      .rst_i        (rst),
      .tx_control_o (control),
      .tx_data_o    (data),
      .tx_credit_i  ({credit[0], credit[1]}),
      .tx_credit_n_i({credit_n[0], credit_n[1]}),
      .rx_control_i ({control[0], control[1]}),
      .rx_data_i    ({data[7:0], data[15:8]}),
      .rx_credit_o  (credit),
      .rx_credit_n_o(credit_n)
  );

  initial begin
    nodes.await_links;
    nodes.stalling[1] = 1'b1;
    nodes.send(0, 0, 0, 50, 3);
    nodes.send(1, 0, 0, 2, 20);
    nodes.receive(0, 20, 0);
    nodes.stalling[1] = 1'b0;
    nodes.receive(1, 3, 0);

    nodes.send(0, 0, 0, 40, 1);
    clock.run(10);
    nodes.flip_a_wire(0);
    nodes.receive(1, 0, 1);
    nodes.await_links;

    nodes.send(1, 0, 0, 40, 1);
    clock.run(10);
    nodes.reset(1);
    nodes.receive(0, 0, 1);
    nodes.await_links;

    for (integer n = 0; n < 2; n = n + 1) nodes.send(n, 0, 0, 20, 2);
    for (integer n = 0; n < 2; n = n + 1) nodes.receive(n, 2, 0);
    clock.pass;
  end
endmodule
