// A router and a terminal each keep the link's rules of credit, if their neighbours do, and then no
// flit finds its buffer full. So the rules hold in any network of them, with wires of any length.
// Ends 0 to PORTS - 1 are the router's, and the last is the terminal's.
module weft_prove_router_credits #(
    parameter integer PORTS = 3,
    parameter integer VCS   = 2,
    parameter integer DEPTH = 3
) (
    input wire clk_i,
    input wire starting_i
);
  localparam integer ENDS = PORTS + 1, CHANNELS = ENDS * VCS;
  localparam integer VC_WIDTH = VCS > 1 ? $clog2(VCS) : 1;
  localparam integer SLOT_WIDTH = $clog2(DEPTH), COUNT_WIDTH = $clog2(DEPTH + 1);

  wire rst_i = starting_i;

  weft_router #(
      .PORTS(PORTS),
      .VCS(VCS),
      .DEPTH(DEPTH),
      .FLIT_BYTES(1),
      .NODES(2),
      .DRAWS(2)
  ) router (
      .clk_i,
      .rst_i
  );
  weft_router_terminal #(
      .VCS(VCS),
      .DEPTH(DEPTH),
      .FLIT_BYTES(1),
      .NODES(2)
  ) terminal (
      .clk_i,
      .rst_i
  );
  weft_proof_allocators #(PORTS, VCS) allocators ();

  (* probe = "*.input_unit.rx_valid_i" *) wire [ENDS-1:0] rx_valid;
  (* probe = "*.input_unit.rx_vc_i" *) wire [ENDS*VC_WIDTH-1:0] rx_vc;
  (* probe = "*.input_unit.rx_credit_o" *) wire [CHANNELS-1:0] rx_credit;
  (* probe = "*.output_unit.tx_valid_o" *) wire [ENDS-1:0] tx_valid;
  (* probe = "*.output_unit.tx_vc_o" *) wire [ENDS*VC_WIDTH-1:0] tx_vc;
  (* probe = "*.output_unit.tx_credit_i" *) wire [CHANNELS-1:0] tx_credit;

  wire [ENDS-1:0] rx_paid, rx_earned, tx_paid, tx_earned;
  wire [CHANNELS*COUNT_WIDTH-1:0] rx_owed, tx_owed;

  for (genvar e = 0; e < ENDS; e = e + 1) begin : g_end
    weft_proof_flit_link #(VCS, DEPTH) rx (
        .clk_i,
        .rst_i,
        .valid_i (rx_valid[e]),
        .vc_i    (rx_vc[e*VC_WIDTH+:VC_WIDTH]),
        .credit_i(rx_credit[e*VCS+:VCS]),
        .paid_o  (rx_paid[e]),
        .earned_o(rx_earned[e]),
        .owed_o  (rx_owed[e*VCS*COUNT_WIDTH+:VCS*COUNT_WIDTH])
    );
    weft_proof_flit_link #(VCS, DEPTH) tx (
        .clk_i,
        .rst_i,
        .valid_i (tx_valid[e]),
        .vc_i    (tx_vc[e*VC_WIDTH+:VC_WIDTH]),
        .credit_i(tx_credit[e*VCS+:VCS]),
        .paid_o  (tx_paid[e]),
        .earned_o(tx_earned[e]),
        .owed_o  (tx_owed[e*VCS*COUNT_WIDTH+:VCS*COUNT_WIDTH])
    );
  end

  (* probe = "*.input_unit.g_vc[#].push" *) wire [CHANNELS-1:0] push;
  (* probe = "*.input_unit.g_vc[#].write_q" *) wire [CHANNELS*SLOT_WIDTH-1:0] write;
  (* probe = "*.input_unit.g_vc[#].read_q" *) wire [CHANNELS*SLOT_WIDTH-1:0] read;
  (* probe = "*.input_unit.g_vc[#].occupied_q" *) wire [CHANNELS-1:0] occupied;
  (* probe = "*.output_unit.g_vc[#].credits_q" *) wire [CHANNELS*COUNT_WIDTH-1:0] credits;

  wire [CHANNELS-1:0] full, none_lost_here, none_lost_there;

  for (genvar c = 0; c < CHANNELS; c = c + 1) begin : g_channel
    wire [COUNT_WIDTH-1:0] level;
    wire [COUNT_WIDTH-1:0] owed_here = rx_owed[c*COUNT_WIDTH+:COUNT_WIDTH];
    wire [COUNT_WIDTH-1:0] owed_there = tx_owed[c*COUNT_WIDTH+:COUNT_WIDTH];

    weft_proof_flit_buffer #(DEPTH) buffer (
        .write_i(write[c*SLOT_WIDTH+:SLOT_WIDTH]),
        .read_i(read[c*SLOT_WIDTH+:SLOT_WIDTH]),
        .occupied_i(occupied[c]),
        .level_o(level)
    );

    assign full[c] = level == DEPTH;
    assign none_lost_here[c] = 32'(level) + rx_credit[c] == owed_here && owed_here <= DEPTH;
    assign none_lost_there[c] = credits[c*COUNT_WIDTH+:COUNT_WIDTH] + owed_there == DEPTH;
  end

  always @* begin
    assume (&rx_paid && &tx_earned);

    assert (&tx_paid);
    assert (&rx_earned);
    assert ((push & full) == '0);
    assert (&none_lost_here && &none_lost_there);
    cover (full[0] && tx_owed[0+:COUNT_WIDTH] == DEPTH);
  end
endmodule
