// The state of the allocators in a weft_router named `router`, and the lemmas about it that every
// proof of the router needs.
module weft_proof_allocators #(
    parameter integer PORTS = 3,
    parameter integer VCS = 2,
    // Only a proof that some requester wins needs the line to have no loop, which is slow to check.
    parameter [0:0] TRANSITIVE = 1'b0,

    localparam integer CHANNELS = PORTS * VCS,
    localparam integer VC_WIDTH = VCS > 1 ? $clog2(VCS) : 1
) (
    output wire [CHANNELS*CHANNELS-1:0] holds_o  // each input channel's output channel, if any
);
  (* probe = "router.switch_allocator.ahead" *) wire [CHANNELS*CHANNELS-1:0] ahead;
  (* probe = "router.*.vc_allocator.active_q" *) wire [CHANNELS-1:0] active;
  (* probe = "router.*.vc_allocator.port_q" *) wire [CHANNELS*PORTS-1:0] ports;
  (* probe = "router.*.vc_allocator.vc_q" *) wire [CHANNELS*VC_WIDTH-1:0] vcs;

  for (genvar i = 0; i < CHANNELS; i = i + 1) begin : g_input
    wire [PORTS-1:0] port = ports[i*PORTS+:PORTS];
    wire [VC_WIDTH-1:0] vc = vcs[i*VC_WIDTH+:VC_WIDTH];
    wire [CHANNELS-1:0] before_it = ahead[i*CHANNELS+:CHANNELS];
    wire [CHANNELS-1:0] itself = 1 << i;
    wire [CHANNELS-1:0] after_it, in_order;

    for (genvar c = 0; c < CHANNELS; c = c + 1) begin : g_other
      assign holds_o[i*CHANNELS+c] = active[i] && port[c/VCS] && vc == c % VCS;
      assign after_it[c] = ahead[c*CHANNELS+i];
      assign in_order[c] = !before_it[c] || (ahead[c*CHANNELS+:CHANNELS] & ~before_it) == '0;
    end

    (* lemma *) wire one_channel = !active[i] || $onehot(port) && vc < VCS;
    (* lemma *) wire one_is_first = &(before_it ^ after_it | itself) && !before_it[i];
    (* lemma *) wire no_loop = !TRANSITIVE || &in_order;
  end
endmodule
