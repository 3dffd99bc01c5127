// If whole packets come in on each channel, whole packets go out on each: between a head and its
// tail, an output channel carries flits from that head's input channel alone. To show where a flit
// came from, its user bits are the number of its input channel.
module weft_prove_router_packets #(
    parameter integer PORTS = 3,
    parameter integer VCS   = 2,
    parameter integer DEPTH = 4,  // a power of two, or Yosys leaves the missing slots undriven

    localparam integer VC_WIDTH = VCS > 1 ? $clog2(VCS) : 1
) (
    input wire                      clk_i,
    input wire                      starting_i,
    input wire [         PORTS-1:0] rx_valid_i,
    input wire [PORTS*VC_WIDTH-1:0] rx_vc_i,
    input wire [         PORTS-1:0] rx_head_i,
    input wire [         PORTS-1:0] rx_tail_i
);
  localparam integer CHANNELS = PORTS * VCS, TAG_WIDTH = $clog2(CHANNELS);
  localparam integer SLOT_WIDTH = $clog2(DEPTH), COUNT_WIDTH = $clog2(DEPTH + 1);
  localparam integer TAIL = 9, HEAD = 10, TAG = 11, FLIT_WIDTH = TAG + TAG_WIDTH + 2;  // as stored

  wire rst_i = starting_i;
  wire [PORTS-1:0] tx_valid_o, tx_head_o, tx_tail_o;
  wire [PORTS*VC_WIDTH-1:0] tx_vc_o;
  wire [PORTS*TAG_WIDTH-1:0] rx_user_i, tx_user_o;
  wire [CHANNELS-1:0] rx_credit_o;
  wire [CHANNELS*CHANNELS-1:0] holds;

  weft_router #(
      .PORTS(PORTS),
      .VCS(VCS),
      .DEPTH(DEPTH),
      .FLIT_BYTES(1),
      .USER_BITS(TAG_WIDTH),
      .NODES(2),
      .DRAWS(2)
  ) router (
      .clk_i, .rst_i,
      .rx_valid_i, .rx_vc_i, .rx_head_i, .rx_tail_i, .rx_user_i, .rx_credit_o,
      .tx_valid_o, .tx_vc_o, .tx_head_o, .tx_tail_o, .tx_user_o
  );
  weft_proof_allocators #(PORTS, VCS) allocators (.holds_o(holds));

  wire [PORTS-1:0] rx_paid, rx_framed, tx_framed;
  wire [CHANNELS-1:0] rx_open, tx_open;
  wire [CHANNELS*COUNT_WIDTH-1:0] rx_owed;

  for (genvar p = 0; p < PORTS; p = p + 1) begin : g_port
    assign rx_user_i[p*TAG_WIDTH+:TAG_WIDTH] = p * VCS + rx_vc_i[p*VC_WIDTH+:VC_WIDTH];

    weft_proof_flit_link #(VCS, DEPTH) rx (
        .clk_i,
        .rst_i,
        .valid_i (rx_valid_i[p]),
        .vc_i    (rx_vc_i[p*VC_WIDTH+:VC_WIDTH]),
        .head_i  (rx_head_i[p]),
        .tail_i  (rx_tail_i[p]),
        .credit_i(rx_credit_o[p*VCS+:VCS]),
        .paid_o  (rx_paid[p]),
        .framed_o(rx_framed[p]),
        .owed_o  (rx_owed[p*VCS*COUNT_WIDTH+:VCS*COUNT_WIDTH]),
        .open_o  (rx_open[p*VCS+:VCS])
    );
    weft_proof_flit_link #(VCS, DEPTH) tx (
        .clk_i,
        .rst_i,
        .valid_i (tx_valid_o[p]),
        .vc_i    (tx_vc_o[p*VC_WIDTH+:VC_WIDTH]),
        .head_i  (tx_head_o[p]),
        .tail_i  (tx_tail_o[p]),
        .framed_o(tx_framed[p]),
        .open_o  (tx_open[p*VCS+:VCS])
    );
  end

  (* probe = "router.held" *) wire [CHANNELS-1:0] held;

  wire [CHANNELS-1:0] intruded;

  for (genvar o = 0; o < CHANNELS; o = o + 1) begin : g_output
    localparam integer P = o / VCS;

    wire flit = tx_valid_o[P] && tx_vc_o[P*VC_WIDTH+:VC_WIDTH] == o % VCS;
    wire [TAG_WIDTH-1:0] tag = tx_user_o[P*TAG_WIDTH+:TAG_WIDTH];
    reg [TAG_WIDTH-1:0] tag_q;  // of the channel's last flit
    wire [CHANNELS-1:0] holders;

    always @(posedge clk_i) if (flit) tag_q <= tag;
    assign intruded[o] = flit && tx_open[o] && tag != tag_q;

    for (genvar i = 0; i < CHANNELS; i = i + 1) begin : g_input
      assign holders[i] = holds[i*CHANNELS+o];
    end

    (* lemma *) wire held_while_open = flit || held[o] == tx_open[o];
    (* lemma *) wire by_its_sender = holders == CHANNELS'(held[o]) << (flit ? tag : tag_q);
  end

  always @* begin
    assume (&rx_paid && &rx_framed);

    assert (&tx_framed);
    assert (intruded == '0);
    cover (tx_open[0+:2] == 2'b11 && tx_valid_o[0] && tx_tail_o[0]);
  end

  // Each buffer holds its own channel's flits, and they lead on from the packet that is leaving to
  // the one that is arriving.
  (* probe = "*.flits_q[#]" *) wire [CHANNELS*DEPTH*FLIT_WIDTH-1:0] stored;
  (* probe = "*.write_q" *) wire [CHANNELS*SLOT_WIDTH-1:0] write;
  (* probe = "*.read_q" *) wire [CHANNELS*SLOT_WIDTH-1:0] read;
  (* probe = "*.occupied_q" *) wire [CHANNELS-1:0] occupied;

  for (genvar i = 0; i < CHANNELS; i = i + 1) begin : g_input
    wire [SLOT_WIDTH-1:0] front = read[i*SLOT_WIDTH+:SLOT_WIDTH];
    wire [SLOT_WIDTH-1:0] back = write[i*SLOT_WIDTH+:SLOT_WIDTH];
    wire [COUNT_WIDTH-1:0] level, owed;
    wire leaving = holds[i*CHANNELS+:CHANNELS] != '0;
    wire [DEPTH-1:0] follows;

    assign owed = rx_owed[i*COUNT_WIDTH+:COUNT_WIDTH];

    weft_proof_flit_buffer #(DEPTH) buffer (
        .write_i(back),
        .read_i(front),
        .occupied_i(occupied[i]),
        .level_o(level)
    );

    for (genvar s = 0; s < DEPTH; s = s + 1) begin : g_slot
      wire [FLIT_WIDTH-1:0] flit = stored[(i*DEPTH+s)*FLIT_WIDTH+:FLIT_WIDTH];
      wire after_tail = stored[(i*DEPTH+(s+DEPTH-1)%DEPTH)*FLIT_WIDTH+TAIL];
      wire used = occupied[i] && (front < back ? s >= front && s < back : s >= front || s < back);

      assign follows[s] = !used || flit[TAG+:TAG_WIDTH] == i &&
          flit[HEAD] == (s == front ? !leaving : after_tail) &&
          (back != (s + 1) % DEPTH || flit[TAIL] != rx_open[i]);
    end

    (* lemma *) wire counted = 32'(level) + rx_credit_o[i] == owed && owed <= DEPTH;
    (* lemma *) wire whole = &follows && (occupied[i] || leaving == rx_open[i]);
  end
endmodule
