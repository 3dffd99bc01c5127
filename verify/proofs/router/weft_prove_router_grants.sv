// Both allocators make a matching. In each cycle a port is granted to one input channel at most,
// which asked for it, and an input channel is granted one port at most. An output channel is held
// by one input channel at most, and is given only to a head whose route permits it.
module weft_prove_router_grants #(
    parameter integer PORTS = 3,
    parameter integer VCS = 2,
    parameter integer TIME_BITS = 0
) (
    input wire clk_i,
    input wire starting_i
);
  localparam integer CHANNELS = PORTS * VCS, VC_WIDTH = VCS > 1 ? $clog2(VCS) : 1;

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
  weft_proof_allocators #(PORTS, VCS) allocators (.holds_o(holds));

  (* probe = "router.front_valid" *) wire [CHANNELS-1:0] front_valid;
  (* probe = "router.g_input[#].g_vc[#].route" *) wire [CHANNELS*CHANNELS-1:0] routes;
  (* probe = "router.g_input[#].g_vc[#].output_vc" *) wire [CHANNELS*VC_WIDTH-1:0] vcs;
  (* probe = "router.request" *) wire [CHANNELS*PORTS-1:0] request;
  (* probe = "router.grant" *) wire [PORTS*CHANNELS-1:0] grant;
  (* probe = "router.granted" *) wire [CHANNELS-1:0] granted;
  (* probe = "router.held" *) wire [CHANNELS-1:0] held;

  wire [PORTS-1:0] one_input;
  wire [CHANNELS-1:0] one_port, as_asked, by_its_route, one_holder;

  for (genvar p = 0; p < PORTS; p = p + 1) begin : g_port
    assign one_input[p] = $onehot0(grant[p*CHANNELS+:CHANNELS]);
  end

  for (genvar c = 0; c < CHANNELS; c = c + 1) begin : g_channel
    wire [PORTS-1:0] won;
    wire [CHANNELS-1:0] taken, holders;
    wire [CHANNELS-1:0] own = holds[c*CHANNELS+:CHANNELS];
    wire [CHANNELS-1:0] permitted = own != '0 ? own : routes[c*CHANNELS+:CHANNELS] & ~held;

    for (genvar p = 0; p < PORTS; p = p + 1) begin : g_port
      assign won[p] = grant[p*CHANNELS+c];
    end
    for (genvar other = 0; other < CHANNELS; other = other + 1) begin : g_other
      assign taken[other]   = won[other/VCS] && vcs[c*VC_WIDTH+:VC_WIDTH] == other % VCS;
      assign holders[other] = holds[other*CHANNELS+c];
    end

    // As an input channel.
    assign one_port[c] = $onehot0(won) && granted[c] == (won != '0);
    assign as_asked[c] = (won & ~request[c*PORTS+:PORTS]) == '0 && (front_valid[c] || won == '0);
    assign by_its_route[c] = granted[c] == ((taken & permitted) != '0);

    // As an output channel.
    assign one_holder[c] = $onehot0(holders) && held[c] == (holders != '0);
  end

  always @* begin
    assert (&one_input);
    assert (&one_port);
    assert (&as_asked);
    assert (&by_its_route);
    assert (&one_holder);
    cover (granted[0] && granted[1] && held[0+:2] == 2'b11);
  end
endmodule
