// Route computation for one input port: looks up the output channels that a flit may take. They are
// those that both of its channel's tables permit, the one by destination and the one by draw.
// The lookup is combinational, and happens while the flit is on the link.
module weft_router_route_unit #(
    parameter integer VCS = 4,  // of this port
    parameter integer CHANNELS = 20,  // of all output ports together
    parameter integer NODES = 64,  // rows of the table by destination
    parameter integer DRAWS = 1,  // rows of the table by draw; 1 leaves it out
    parameter [0:0] CONSTANT_TABLES = 1'b0,  // the next two are this port's part of weft_router's
    parameter [(CONSTANT_TABLES ? VCS * CHANNELS * NODES : 1)-1:0] DESTINATION_TABLE = 0,
    parameter [(CONSTANT_TABLES ? VCS * CHANNELS * DRAWS : 1)-1:0] DRAW_TABLE = 0,

    localparam integer VC_WIDTH   = VCS > 1 ? $clog2(VCS) : 1,
    localparam integer NODE_WIDTH = $clog2(NODES),
    localparam integer DRAW_WIDTH = DRAWS > 1 ? $clog2(DRAWS) : 1
) (
    input  wire [  VC_WIDTH-1:0] vc_i,           // the flit's virtual channel
    input  wire [NODE_WIDTH-1:0] destination_i,  // its destination
    input  wire [DRAW_WIDTH-1:0] draw_i,         // its draw
    output wire [  CHANNELS-1:0] route_o,        // the output channels that it may take

    // verilator lint_off UNUSEDSIGNAL
    // Constant tables use none of these.
    input wire                    clk_i,
    input wire                    table_write_i,    // write a row
    input wire                    table_by_draw_i,  // of the table by draw
    input wire [  NODE_WIDTH-1:0] table_address_i,  // which row
    input wire [VCS*CHANNELS-1:0] table_entries_i   // an entry for each VC
    // verilator lint_on UNUSEDSIGNAL
);
  if (CONSTANT_TABLES) begin : g_constant
    for (genvar o = 0; o < CHANNELS; o = o + 1) begin : g_output
      wire [VCS-1:0] permitted;  // from each VC to output channel o

      for (genvar v = 0; v < VCS; v = v + 1) begin : g_vc
        localparam [NODES-1:0] BY_DESTINATION = DESTINATION_TABLE[(v*CHANNELS+o)*NODES+:NODES];
        localparam [DRAWS-1:0] BY_DRAW = DRAW_TABLE[(v*CHANNELS+o)*DRAWS+:DRAWS];

        // The first test shows synthesis an impossible turn early enough for it to drop the turn.
        assign permitted[v] = BY_DESTINATION != 0 && vc_i == v && BY_DESTINATION[destination_i] &&
            (DRAWS == 1 || BY_DRAW[draw_i]);
      end

      assign route_o[o] = |permitted;
    end
  end else begin : g_loadable
    reg [VCS*CHANNELS-1:0] by_destination_q[0:NODES-1];
    reg [VCS*CHANNELS-1:0] by_draw_q[0:DRAWS-1];

    wire [VCS*CHANNELS-1:0] by_destination = by_destination_q[destination_i];
    wire [VCS*CHANNELS-1:0] entries = DRAWS > 1 ? by_destination & by_draw_q[draw_i] : by_destination;

    assign route_o = entries[vc_i*CHANNELS+:CHANNELS];

    always @(posedge clk_i) begin
      if (table_write_i && !table_by_draw_i) by_destination_q[table_address_i] <= table_entries_i;
      if (table_write_i && table_by_draw_i && 32'(table_address_i) < DRAWS) begin
        by_draw_q[table_address_i[DRAW_WIDTH-1:0]] <= table_entries_i;
      end
    end
  end
endmodule
