// Two adapters on a matrix switch or an element. Their memories hold only what the bench needs, so
// the bytes beside each buffer are unknown.
module adapter_bench #(
    parameter [0:0] CROSSBAR = 1'b1,
    parameter [0:0] CHANNEL = 1'b0,
    parameter [0:0] NON_SECURE = 1'b0
);
  localparam [3:0] MESSAGE = weft_adapter_pkg::MESSAGE, PUT = weft_adapter_pkg::PUT;
  localparam [3:0] GET = weft_adapter_pkg::GET, OK = weft_adapter_pkg::OK;
  localparam [31:0] DATA = 32'h1000, KEY = 32'h5ec4e700, NOWHERE = 32'h8000_0000;
  localparam [7:0] ROUTE_0 = CROSSBAR ? 0 : 8'b01, ROUTE_1 = CROSSBAR ? 1 : 8'b10;

  wire clk_i, rst_i, service_o, idle_o;
  wire service_i = 1'b0;
  wire [7:0] rx_control_i, rx_credit_o, rx_credit_n_o, tx_control_o, tx_credit_i, tx_credit_n_i;
  wire [63:0] rx_data_i, tx_data_o;

  assign {rx_control_i[7:2], rx_data_i[63:16], tx_credit_i[7:2], tx_credit_n_i[7:2]} = {6'h3f, 60'd0};

  if (CROSSBAR) begin : g_crossbar
    weft_crossbar #(2) crossbar (
        .*,
        .rx_control_i (rx_control_i[1:0]),
        .rx_data_i    (rx_data_i[15:0]),
        .rx_credit_o  (rx_credit_o[1:0]),
        .rx_credit_n_o(rx_credit_n_o[1:0]),
        .tx_control_o (tx_control_o[1:0]),
        .tx_data_o    (tx_data_o[15:0]),
        .tx_credit_i  (tx_credit_i[1:0]),
        .tx_credit_n_i(tx_credit_n_i[1:0])
    );
    `OUTPUTS_KNOWN_weft_crossbar(crossbar)
  end else begin : g_element
    weft_omega_element #(4) element (
        .*,
        .mismatch_i(1'b0),
        .restart_o ()
    );
    `OUTPUTS_KNOWN_weft_omega_element(element)
  end

  test_clock #(20000) clock (
      .clk_o(clk_i),
      .rst_o(rst_i)
  );

  for (genvar n = 0; n < 2; n = n + 1) begin : node
    test_host #(n, CHANNEL, NON_SECURE) host (
        .clk_i         (clk_i),
        .power_on_i    (rst_i),
        .wire_control_o(rx_control_i[n]),
        .wire_data_o   (rx_data_i[8*n+:8]),
        .tx_credit_i   (rx_credit_o[n]),
        .tx_credit_n_i (rx_credit_n_o[n]),
        .rx_control_i  (tx_control_o[n]),
        .rx_data_i     (tx_data_o[8*n+:8]),
        .rx_credit_o   (tx_credit_i[n]),
        .rx_credit_n_o (tx_credit_n_i[n])
    );
  end

  // The check of the outputs sees what these return.
  task automatic read_every_register;
    reg [31:0] value;

    for (integer offset = 0; offset < 64; offset = offset + 4) begin
      node[0].host.read(offset, value);
      node[0].host.read(weft_adapter_pkg::CHANNEL + offset, value);
      node[0].host.read(weft_adapter_pkg::CHANNEL + weft_adapter_pkg::CHANNEL_STRIDE + offset, value);
    end
    node[0].host.service.check(weft_adapter_pkg::SERVICE_IDENTITY, 16'had01);
    node[0].host.service.check(weft_adapter_pkg::SERVICE_STATE, 16'h0308);
  endtask

  // The first packet that node 1 ever gets has no bytes.
  task automatic cut_a_packet_short;
    node[0].host.post(MESSAGE, 1, 0, 0, 0, 0);
    node[0].host.flip(1, 9'h100);
    node[1].host.await_count(weft_adapter_pkg::BAD_PACKETS);
    node[0].host.complete(OK);
    node[1].host.take(MESSAGE, 0, 0);
  endtask

  // The first write of each adapter is unaligned, and the put has two packets and crosses 1 KB.
  task automatic put_and_get;
    node[0].host.fill(DATA + 1, 530);
    node[1].host.fill(DATA + 'h802, 21);
    node[0].host.post(PUT, 1, 530, DATA + 1, DATA + 'h3f3, KEY);
    node[0].host.post(GET, 1, 21, DATA + 'h903, DATA + 'h802, KEY);
    repeat (2) node[0].host.complete(OK);
    node[1].host.check(DATA + 'h3f3, 530);
    node[0].host.check(DATA + 'h903, 21);
  endtask

  // The third message finds the ring full, and is invited back.
  task automatic send_messages;
    node[1].host.fill(DATA + 'ha01, 250);
    node[1].host.post(weft_adapter_pkg::DATAGRAM, 0, 250, DATA + 'ha01, 0, 0);
    node[1].host.post(MESSAGE, 0, 250, DATA + 'ha01, 0, 0);
    node[1].host.post(MESSAGE, 0, 0, 0, 0, 0);
    node[0].host.await_count(weft_adapter_pkg::REFUSALS);
    node[0].host.take(weft_adapter_pkg::DATAGRAM, 1, 250);
    node[0].host.take(MESSAGE, 1, 250);
    node[0].host.take(MESSAGE, 1, 0);
    repeat (3) node[1].host.complete(OK);
  endtask

  task automatic fail(input [3:0] operation, input [8:0] peer, input [31:0] near, input [31:0] far,
                      input [31:0] key, input [3:0] outcome);
    node[0].host.post(operation, peer, 8, near, far, key);
    node[0].host.complete(outcome);
  endtask

  task automatic fail_in_every_way;
    fail(0, 1, DATA + 1, DATA, KEY, weft_adapter_pkg::BAD_REQUEST);
    fail(PUT, 9, DATA + 1, DATA, KEY, weft_adapter_pkg::BAD_NODE);
    fail(PUT, 1, DATA + 1, DATA, KEY + 1, weft_adapter_pkg::BAD_KEY);  // a region never written
    fail(PUT, 1, DATA + 1, 0, KEY, weft_adapter_pkg::OUT_OF_REGION);
    fail(PUT, 1, DATA + 1, NOWHERE, KEY, weft_adapter_pkg::REMOTE_FAULT);
    fail(GET, 1, NOWHERE, DATA + 'h802, KEY, weft_adapter_pkg::LOCAL_FAULT);
    fail(PUT, 1, NOWHERE, DATA, KEY, weft_adapter_pkg::LOCAL_FAULT);
    fail(GET, 1, DATA + 1, NOWHERE, KEY, weft_adapter_pkg::REMOTE_FAULT);
  endtask

  task automatic put_a_few_bytes(input [31:0] far, input [3:0] outcome);
    node[0].host.post(PUT, 1, 21, DATA + 'h903, far, KEY);
    node[0].host.complete(outcome);
    if (outcome == OK) node[1].host.check(far, 21);
  endtask

  task automatic recover;
    put_a_few_bytes(DATA + 'hc00, OK);
    fork
      node[0].host.flip(12, 9'h001);
      put_a_few_bytes(DATA + 'hd00, OK);
    join
    node[0].host.await_count(weft_adapter_pkg::RESENDS);

    node[1].host.reset;
    node[1].host.start(ROUTE_0, ROUTE_1);
    put_a_few_bytes(DATA + 'he00, weft_adapter_pkg::PEER_RESET);
    put_a_few_bytes(DATA + 'he00, OK);
  endtask

  // The service port loads peer 2's route: a broadcast on the switch, or else a path to node 1.
  task automatic broadcast;
    reg [95:0] route;

    route = CROSSBAR ? {64'b10, weft_crossbar_pkg::BROADCAST, 8'd9} : {ROUTE_1, 8'd1};
    node[0].host.service.write(weft_adapter_pkg::SERVICE_ROUTE_INDEX, 2 * 16);
    for (integer w = 0; w < (CROSSBAR ? 3 : 1); w = w + 1) begin
      node[0].host.service.write(weft_adapter_pkg::SERVICE_ROUTE_LOW, route[32*w+:16]);
      node[0].host.service.write(weft_adapter_pkg::SERVICE_ROUTE_HIGH, route[32*w+16+:16]);
    end
    node[0].host.post(weft_adapter_pkg::BROADCAST, 2, 21, DATA + 'h903, DATA + 'hf02, KEY);
    node[0].host.complete(OK);
    node[0].host.take(weft_adapter_pkg::RECEIPT, 1, 0);
    node[1].host.check(DATA + 'hf02, 21);
  endtask

  initial begin
    clock.run(8);
    read_every_register;
    node[0].host.start(ROUTE_0, ROUTE_1);
    node[1].host.start(ROUTE_0, ROUTE_1);
    cut_a_packet_short;
    put_and_get;
    send_messages;
    fail_in_every_way;
    recover;
    broadcast;
    clock.pass;
  end
endmodule
