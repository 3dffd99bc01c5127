// No packet starves in a router. Its flit asks for a port whenever it could leave, a port that is
// asked for is granted, and each other input channel beats the packet with one packet at most.
// By age, it may lose to older packets as well, but never to a younger one.
module weft_prove_router_starvation #(
    parameter integer PORTS = 3,
    parameter integer VCS = 2,
    parameter integer TIME_BITS = 0,

    localparam integer TIME_WIDTH = TIME_BITS > 0 ? TIME_BITS : 1
) (
    input wire                  clk_i,
    input wire                  starting_i,
    input wire [TIME_WIDTH-1:0] now_i        // may even jump about
);
  localparam integer CHANNELS = PORTS * VCS;

  wire [CHANNELS*CHANNELS-1:0] holds;

  weft_router #(
      .PORTS(PORTS),
      .VCS(VCS),
      .DEPTH(2),
      .FLIT_BYTES(1),
      .NODES(2),
      .DRAWS(2),
      .TIME_BITS(TIME_BITS)
  ) router (
      .clk_i,
      .rst_i(starting_i)
  );
  weft_proof_allocators #(PORTS, VCS, 1'b1) allocators (.holds_o(holds));

  (* probe = "router.front_valid" *) wire [CHANNELS-1:0] front_valid;
  (* probe = "router.front_created" *) wire [CHANNELS*TIME_WIDTH-1:0] created;
  (* probe = "router.g_input[#].g_vc[#].tail" *) wire [CHANNELS-1:0] tail;
  (* probe = "router.g_input[#].g_vc[#].route" *) wire [CHANNELS*CHANNELS-1:0] routes;
  (* probe = "router.has_credit" *) wire [CHANNELS-1:0] has_credit;
  (* probe = "router.free" *) wire [CHANNELS-1:0] free;
  (* probe = "router.request" *) wire [CHANNELS*PORTS-1:0] request;
  (* probe = "router.grant" *) wire [PORTS*CHANNELS-1:0] grant;
  (* probe = "router.granted" *) wire [CHANNELS-1:0] granted;
  (* probe = "router.switch_allocator.ahead" *) wire [CHANNELS*CHANNELS-1:0] ahead;

  wire [PORTS-1:0] port_granted;

  for (genvar p = 0; p < PORTS; p = p + 1) begin : g_port
    assign port_granted[p] = grant[p*CHANNELS+:CHANNELS] != '0;
  end

  wire [CHANNELS-1:0] asks, served, fair, recent, passed;

  for (genvar i = 0; i < CHANNELS; i = i + 1) begin : g_input
    wire [CHANNELS-1:0] own = holds[i*CHANNELS+:CHANNELS];
    wire [CHANNELS-1:0] ways = own != '0 ? own & has_credit : routes[i*CHANNELS+:CHANNELS] & free;
    wire [PORTS-1:0] wanted = request[i*PORTS+:PORTS];
    wire [TIME_WIDTH-1:0] age = now_i - created[i*TIME_WIDTH+:TIME_WIDTH];
    wire stays = (front_valid[i] || own != '0) && !(granted[i] && tail[i]);

    // The channels that have sent a tail since this one's packet came to the front.
    reg [CHANNELS-1:0] had_turn_q;
    wire [CHANNELS-1:0] wins, may_win;

    always @(posedge clk_i) had_turn_q <= starting_i || !stays ? '0 : had_turn_q | granted & tail;

    for (genvar r = 0; r < CHANNELS; r = r + 1) begin : g_rival
      wire [TIME_WIDTH-1:0] its_age = now_i - created[r*TIME_WIDTH+:TIME_WIDTH];

      assign wins[r] = r != i && granted[r] && (request[r*PORTS+:PORTS] & wanted) != '0;
      assign may_win[r] = TIME_BITS > 0 && its_age != age ? its_age > age : !had_turn_q[r];
    end

    assign recent[i] = TIME_BITS == 0 || !front_valid[i] || !age[TIME_WIDTH-1];
    assign asks[i] = !front_valid[i] || ways == '0 || wanted != '0;
    assign served[i] = (wanted & ~port_granted) == '0;
    assign fair[i] = (wins & ~may_win) == '0;
    assign passed[i] = granted[i] && $countones(had_turn_q) == CHANNELS - 1;

    (* lemma *) wire went_behind = (had_turn_q & ahead[i*CHANNELS+:CHANNELS]) == '0;
  end

  always @* begin
    assume (&recent);  // no packet is as old as half the range of a time

    assert (&asks);
    assert (&served);
    assert (&fair);
    cover (passed[0]);
  end
endmodule
