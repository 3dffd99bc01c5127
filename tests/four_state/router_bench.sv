// Two routers, each with two terminals (ports 0 and 1) and two cables to the other (ports 2 and 3).
// A packet's draw names its cable, but with several VCs the last is adaptive, and may use either.
// Idle links, idle senders and the tables' last rows carry unknowns.
module router_bench #(
    parameter integer VCS = 2,
    parameter integer DEPTH = 4,
    parameter integer TIME_BITS = 0,
    parameter integer CONSTANT_TABLES = 0
);
  localparam integer PORTS = 4, CHANNELS = PORTS * VCS, NODES = 5, DRAWS = 3, PACKETS = 40;
  localparam integer VC_WIDTH = VCS > 1 ? $clog2(VCS) : 1;
  localparam integer TIME_WIDTH = TIME_BITS > 0 ? TIME_BITS : 1;
  localparam [VCS-1:0] ADAPTIVE = VCS > 1 ? 1 << VCS - 1 : 0;

  wire clk, power_on;
  reg  loading = 1'b1;
  wire rst = power_on || loading;

  test_clock clock (
      .clk_o(clk),
      .rst_o(power_on)
  );

  function automatic permits(input integer router, by_draw, row, channel);
    integer port;
    port = channel / VCS;
    if (by_draw) permits = port < 2 || port == 2 + row || ADAPTIVE[channel%VCS];
    else permits = row / 2 == router ? port == row % 2 : port >= 2;
  endfunction

  function automatic [CHANNELS*CHANNELS*NODES-1:0] constant_table(input integer router, by_draw,
                                                                  rows);
    integer b;
    constant_table = 0;
    for (b = 0; b < CHANNELS * CHANNELS * rows; b = b + 1) begin
      constant_table[b] = permits(router, by_draw, b % rows, b / rows % CHANNELS);
    end
  endfunction

  // Link ends 0 to 7 are the routers' ports, and 8 to 11 are the terminals.
  wire [11:0] tx_valid, tx_head, tx_tail, rx_valid, rx_head, rx_tail;
  wire [12*VC_WIDTH-1:0] tx_vc, rx_vc;
  wire [12*3-1:0] tx_destination, rx_destination;
  wire [12*2-1:0] tx_draw, rx_draw;
  wire [12*TIME_WIDTH-1:0] tx_created, rx_created;
  wire [12*4-1:0] tx_user, rx_user;
  wire [12*16-1:0] tx_data, rx_data;
  wire [12*VCS-1:0] tx_credit, rx_credit;
  wire [5:0] idle;

  for (genvar e = 0; e < 12; e = e + 1) begin : g_link
    localparam integer FAR = e >= 8 ? (e - 8) / 2 * 4 + e % 2 :
        e % 4 < 2 ? 8 + e / 4 * 2 + e % 2 : e ^ 4;

    assign rx_valid[FAR] = tx_valid[e];
    assign tx_credit[e*VCS+:VCS] = rx_credit[FAR*VCS+:VCS];
    assign {rx_head[FAR], rx_tail[FAR], rx_vc[FAR*VC_WIDTH+:VC_WIDTH], rx_destination[FAR*3+:3],
            rx_draw[FAR*2+:2], rx_created[FAR*TIME_WIDTH+:TIME_WIDTH], rx_user[FAR*4+:4],
            rx_data[FAR*16+:16]} = !tx_valid[e] ? 'x :
           {tx_head[e], tx_tail[e], tx_vc[e*VC_WIDTH+:VC_WIDTH], tx_destination[e*3+:3],
            tx_draw[e*2+:2], tx_created[e*TIME_WIDTH+:TIME_WIDTH], tx_user[e*4+:4],
            tx_data[e*16+:16]};

    always @(posedge clk) begin
      if (!rst && e < 8 && tx_valid[e] && !permits(
              e / 4, 1, tx_draw[e*2+:2], e % 4 * VCS + tx_vc[e*VC_WIDTH+:VC_WIDTH]
          )) begin
        $fatal(1, "link %0d carries a flit that its draw forbids", e);
      end
    end
  end

  `define LINKS(FIRST, COUNT) \
      .clk_i(clk), .rst_i(rst), \
      .rx_valid_i(rx_valid[FIRST+:COUNT]), .tx_valid_o(tx_valid[FIRST+:COUNT]), \
      .rx_head_i(rx_head[FIRST+:COUNT]), .tx_head_o(tx_head[FIRST+:COUNT]), \
      .rx_tail_i(rx_tail[FIRST+:COUNT]), .tx_tail_o(tx_tail[FIRST+:COUNT]), \
      .rx_vc_i(rx_vc[(FIRST)*VC_WIDTH+:COUNT*VC_WIDTH]), \
      .tx_vc_o(tx_vc[(FIRST)*VC_WIDTH+:COUNT*VC_WIDTH]), \
      .rx_destination_i(rx_destination[(FIRST)*3+:COUNT*3]), \
      .tx_destination_o(tx_destination[(FIRST)*3+:COUNT*3]), \
      .rx_draw_i(rx_draw[(FIRST)*2+:COUNT*2]), .tx_draw_o(tx_draw[(FIRST)*2+:COUNT*2]), \
      .rx_created_i(rx_created[(FIRST)*TIME_WIDTH+:COUNT*TIME_WIDTH]), \
      .tx_created_o(tx_created[(FIRST)*TIME_WIDTH+:COUNT*TIME_WIDTH]), \
      .rx_user_i(rx_user[(FIRST)*4+:COUNT*4]), .tx_user_o(tx_user[(FIRST)*4+:COUNT*4]), \
      .rx_data_i(rx_data[(FIRST)*16+:COUNT*16]), .tx_data_o(tx_data[(FIRST)*16+:COUNT*16]), \
      .rx_credit_o(rx_credit[(FIRST)*VCS+:COUNT*VCS]), \
      .tx_credit_i(tx_credit[(FIRST)*VCS+:COUNT*VCS])

  reg by_draw;
  reg [2:0] row;

  for (genvar r = 0; r < 2; r = r + 1) begin : g_router
    reg [CHANNELS-1:0] entry;

    always @(by_draw, row) begin
      for (integer c = 0; c < CHANNELS; c = c + 1) entry[c] = permits(r, by_draw, row, c);
    end

    weft_router #(
        .PORTS(PORTS),
        .VCS(VCS),
        .DEPTH(DEPTH),
        .FLIT_BYTES(2),
        .USER_BITS(4),
        .NODES(NODES),
        .DRAWS(DRAWS),
        .TIME_BITS(TIME_BITS),
        .MULTIPATH(VCS > 1),
        .CONSTANT_TABLES(CONSTANT_TABLES),
        .DESTINATION_TABLE(constant_table(r, 0, NODES)),
        .DRAW_TABLE(constant_table(r, 1, DRAWS))
    ) router (
        `LINKS(4 * r, 4),
        .adaptive_vcs_i(ADAPTIVE),
        .table_write_i(loading && !CONSTANT_TABLES),
        .table_by_draw_i(by_draw),
        .table_address_i(row),
        .table_entries_i({CHANNELS{entry}}),
        .idle_o(idle[r])
    );
    `OUTPUTS_KNOWN_weft_router(router)
  end

  integer sent = 0, received = 0, last_received;
  reg stalling = 1'b0;

  // A flit's data is its source, its destination and its packet's number. Its user bits count the
  // flits that follow it.
  for (genvar n = 0; n < 4; n = n + 1) begin : g_node
    reg valid = 1'b0, taking = 1'b1, refused = 1'b0;
    reg [1:0] destination, draw;
    reg [TIME_WIDTH-1:0] created;
    reg [3:0] left;
    reg [11:0] number = '0;
    reg [22+VC_WIDTH:0] offer_before;
    reg [19:0] flit_before[0:VCS-1];
    reg [VCS-1:0] unfinished = '0;
    reg [3:0] arrived[0:4095];  // for each packet's number, the sources that it has come from
    integer seed = n;

    wire ready, offered, head, tail;
    wire [VC_WIDTH-1:0] vc;
    wire [3:0] user;
    wire [15:0] data;

    weft_router_terminal #(
        .VCS(VCS),
        .DEPTH(DEPTH),
        .FLIT_BYTES(2),
        .USER_BITS(4),
        .NODES(NODES),
        .DRAWS(DRAWS),
        .TIME_BITS(TIME_BITS)
    ) terminal (
        `LINKS(8 + n, 1),
        .send_valid_i(valid),
        .send_ready_o(ready),
        .send_tail_i(left == 0),
        .send_vcs_i({VCS{1'b1}}),
        .send_destination_i({1'b0, destination}),
        .send_draw_i(draw),
        .send_created_i(created),
        .send_user_i(left),
        .send_data_i({2'(n), destination, number}),
        .receive_valid_o(offered),
        .receive_ready_i(taking),
        .receive_vc_o(vc),
        .receive_head_o(head),
        .receive_tail_o(tail),
        .receive_user_o(user),
        .receive_data_o(data),
        .idle_o(idle[2+n])
    );
    `OUTPUTS_KNOWN_weft_router_terminal(terminal)

    task automatic send(input integer to, flits);
      {destination, draw, created} <= {2'(to), 2'($random(seed) & 1), TIME_WIDTH'(clock.cycle)};
      for (integer f = flits - 1; f >= 0; f = f - 1) begin
        valid <= 1'b0;
        while (stalling && $random(seed) % 8 == 0) @(posedge clk);
        {valid, left} <= {1'b1, 4'(f)};
        @(posedge clk);
        while (!ready) @(posedge clk);
        sent = sent + 1;
      end
      number <= number + 1'b1;
      valid <= 1'b0;
      {destination, draw, created, left} <= 'x;
    endtask

    task automatic send_at_random;
      repeat (PACKETS) send($random(seed) & 3, 1 + ($random(seed) & 7));
    endtask

    always @(posedge clk) begin
      if (refused && {offered, vc, head, tail, user, data} !== offer_before) begin
        $fatal(1, "node %0d: an offer changed before it was taken", n);
      end
      if (!rst && offered && taking) begin
        if (data[13:12] != n || tail != (user == 0) || head == unfinished[vc] ||
            (head ? arrived[data[11:0]][data[15:14]] === 1'b1 :
                    {user + 1'b1, data} != flit_before[vc])) begin
          $fatal(1, "node %0d: flit %h, with %0d to follow, is out of place", n, data, user);
        end
        arrived[data[11:0]][data[15:14]] <= 1'b1;
        unfinished[vc] <= !tail;
        flit_before[vc] <= {user, data};
        received = received + 1;
        last_received = clock.cycle;
      end
      offer_before <= {offered, vc, head, tail, user, data};
      refused <= !rst && offered && !taking;
      taking <= !stalling || $random(seed) % 3 != 0;
    end
  end

  task automatic drain;
    clock.run(2);
    while (idle !== '1) clock.run(1);
    if (received != sent) $fatal(1, "%0d flits of %0d arrived", received, sent);
  endtask

  // Packets sent back to back into an empty network take 2 cycles a router, 1 a flit and 1 more.
  task automatic time_packets(input integer to, routers, packets, flits);
    integer start;
    #1 start = clock.cycle;
    repeat (packets) g_node[0].send(to, flits);
    drain;
    if (last_received - start != 2 * routers + packets * flits + 1) begin
      $fatal(1, "%0d packets of %0d flits took %0d cycles", packets, flits, last_received - start);
    end
  endtask

  initial begin
    for (integer i = 0; i < 6; i = i + 1) begin
      #1{by_draw, row} = {i >= 4, 3'(i % 4)};
      clock.run(1);
    end
    {loading, by_draw, row} <= 5'b0xxxx;
    clock.run(8);

    time_packets(1, 1, 1, 1);
    time_packets(3, 2, 1, 2);
    if (DEPTH >= 4) begin  // a credit's round trip
      time_packets(2, 2, 12, 1);
      time_packets(3, 2, 4, 5);
    end

    stalling = 1'b1;
    fork
      g_node[0].send_at_random;
      g_node[1].send_at_random;
      g_node[2].send_at_random;
      g_node[3].send_at_random;
    join
    drain;
    clock.pass;
  end
endmodule
