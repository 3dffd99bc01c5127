// Nodes that send and check packets, each on a weft_link. Node n has lane n of each vector.
// A payload is its own length, its source, and then bytes that follow from those two.
// Whatever valid does not qualify is driven unknown, and both streams pause at random.
module test_nodes #(
    parameter integer COUNT = 2
) (
    input wire clk_i,
    input wire rst_i,

    output wire [  COUNT-1:0] tx_control_o,
    output wire [8*COUNT-1:0] tx_data_o,
    input  wire [  COUNT-1:0] tx_credit_i,
    input  wire [  COUNT-1:0] tx_credit_n_i,
    input  wire [  COUNT-1:0] rx_control_i,
    input  wire [8*COUNT-1:0] rx_data_i,
    output wire [  COUNT-1:0] rx_credit_o,
    output wire [  COUNT-1:0] rx_credit_n_o
);
  reg [COUNT-1:0] flipping = '0, resetting = '0, stalling = '0;
  reg pausing = 1'b1;
  wire [COUNT-1:0] tx_up, rx_up;

  reg [71:0] routes[0:COUNT-1];
  integer route_lengths[0:COUNT-1], lengths[0:COUNT-1], unsent[0:COUNT-1];
  integer whole[0:COUNT-1], marked[0:COUNT-1];  // packets that have arrived

  function automatic [7:0] payload(input integer index, input [7:0] length, input [7:0] source);
    payload = index == 0 ? length : index == 1 ? source : 8'(37 * index + 11 * source + length);
  endfunction

  // Starts node n on some packets. The route's first byte is its lowest.
  task automatic send(input integer n, input [71:0] route, input integer route_length,
                      input integer length, input integer packets);
    while (unsent[n] != 0) @(posedge clk_i);
    routes[n] = route;
    route_lengths[n] = route_length;
    lengths[n] = length;
    unsent[n] <= packets;
    @(posedge clk_i);
  endtask

  // Waits for exactly these packets, counted from the last such wait.
  task automatic receive(input integer n, input integer whole_packets, input integer bad_packets);
    while (whole[n] + marked[n] < whole_packets + bad_packets) @(posedge clk_i);
    if (whole[n] != whole_packets || marked[n] != bad_packets) begin
      $fatal(1, "node %0d has %0d whole packets and %0d bad ones", n, whole[n], marked[n]);
    end
    whole[n]  = 0;
    marked[n] = 0;
  endtask

  task automatic flip_a_wire(input integer n);
    @(posedge clk_i) flipping[n] <= 1'b1;
    @(posedge clk_i) flipping[n] <= 1'b0;
  endtask

  task automatic reset(input integer n);
    @(posedge clk_i) resetting[n] <= 1'b1;
    @(posedge clk_i) resetting[n] <= 1'b0;
  endtask

  // Random packets and faults. What arrives need only be right or marked, and is not counted.
  // A route is a byte with some of route_bits, or now and then starts with rare_route.
  task automatic storm(input integer first_seed, input integer steps, input [7:0] route_bits,
                       input [7:0] rare_route, input integer rare_route_length);
    integer seed, n;
    reg [31:0] random;

    seed = first_seed;
    repeat (steps) begin
      n = $unsigned($random(seed)) % COUNT;
      random = $random(seed);
      case (random[31:27])
        0: flip_a_wire(n);
        1: reset(n);
        2, 3: stalling = COUNT'(random[0]) << n;
        4, 5, 6, 7: if (unsent[n] == 0) send(n, {random, rare_route}, rare_route_length, 9, 1);
        default: if (unsent[n] == 0) send(n, random & route_bits, 1, 2 + random[13:8], 1);
      endcase
      repeat (random[18:16]) @(posedge clk_i);
    end

    stalling = '0;
    for (n = 0; n < COUNT; n = n + 1) while (unsent[n] != 0) @(posedge clk_i);
    for (integer quiet = 0; quiet < 100; quiet = &rx_control_i ? quiet + 1 : 0) @(posedge clk_i);
    for (n = 0; n < COUNT; n = n + 1) {whole[n], marked[n]} = '0;
  endtask

  // A link that has just been hurt takes some cycles to go down.
  task automatic await_links;
    repeat (12) @(posedge clk_i);
    while (&{tx_up, rx_up} !== 1'b1) @(posedge clk_i);
    repeat (4) @(posedge clk_i);
  endtask

  for (genvar n = 0; n < COUNT; n = n + 1) begin : g_node
    integer seed = n, sent = 0, received = 0;
    reg send_valid = 1'b0, send_end, receive_ready = 1'b0, right = 1'b1;
    reg [7:0] send_data, length, source;
    wire send_ready, receive_valid, receive_end;
    wire [7:0] receive_data, wire_data;

    initial {unsent[n], whole[n], marked[n]} = '0;

    assign tx_data_o[8*n+:8] = wire_data ^ 8'(flipping[n]);

    weft_link link (
        .clk_i          (clk_i),
        .rst_i          (rst_i || resetting[n]),
        .send_valid_i   (send_valid),
        .send_end_i     (send_end),
        .send_data_i    (send_data),
        .send_ready_o   (send_ready),
        .receive_valid_o(receive_valid),
        .receive_end_o  (receive_end),
        .receive_data_o (receive_data),
        .receive_ready_i(receive_ready),
        .tx_control_o   (tx_control_o[n]),
        .tx_data_o      (wire_data),
        .tx_credit_i    (tx_credit_i[n]),
        .tx_credit_n_i  (tx_credit_n_i[n]),
        .rx_control_i   (rx_control_i[n]),
        .rx_data_i      (rx_data_i[8*n+:8]),
        .rx_credit_o    (rx_credit_o[n]),
        .rx_credit_n_o  (rx_credit_n_o[n]),
        .tx_up_o        (tx_up[n]),
        .rx_up_o        (rx_up[n])
    );
    `OUTPUTS_KNOWN_weft_link(link)

    always @(posedge clk_i) begin
      if (send_valid && send_ready) sent = send_end ? 0 : sent + 1;
      if (send_valid && send_ready && send_end) unsent[n] = unsent[n] - 1;
      if (resetting[n]) {sent, unsent[n]} = '0;

      if (!send_valid || send_ready || resetting[n]) begin
        {send_valid, send_end, send_data} <= {1'b0, 9'bx};
        if (unsent[n] != 0 && !(pausing && $random(seed) % 8 == 0)) begin
          {send_valid, send_end} <= 2'b10;
          if (sent < route_lengths[n]) send_data <= routes[n] >> 8 * sent;
          else if (sent == route_lengths[n] + lengths[n]) {send_end, send_data} <= {1'b1, 8'h00};
          else send_data <= payload(sent - route_lengths[n], lengths[n], n);
        end
      end
    end

    always @(posedge clk_i) begin
      receive_ready <= !stalling[n] && !(pausing && $random(seed) % 8 == 0);
      if (!rst_i && receive_valid && receive_ready) begin
        if (receive_end) begin
          if (receive_data[0]) marked[n] = marked[n] + 1;
          else if (right && received == length) whole[n] = whole[n] + 1;
          else $fatal(1, "node %0d has a wrong packet that is not marked", n);
          {received, right} = {32'd0, 1'b1};
        end else begin
          if (received == 0) length = receive_data;
          if (received == 1) source = receive_data;
          right = right && receive_data === payload(received, length, source);
          received = received + 1;
        end
      end
      if (resetting[n]) {received, right} = {32'd0, 1'b1};
    end
  end
endmodule
