// The router that synth-router measures: 2 channels of 8 flits of 4 bytes, at (3, 3) in an 8x8
// mesh, with a constant table for dimension-order routing. Port 0 is the node's, and 1 to 4 face
// +x, -x, +y and -y. The ports are weft_router's, without those that this network leaves out.
module weft_router_in_mesh (
    input wire clk_i,
    input wire rst_i,

    input  wire [  4:0] rx_valid_i,
    input  wire [  4:0] rx_vc_i,
    input  wire [  4:0] rx_head_i,
    input  wire [  4:0] rx_tail_i,
    input  wire [ 29:0] rx_destination_i,
    input  wire [159:0] rx_data_i,
    output wire [  9:0] rx_credit_o,

    output wire [  4:0] tx_valid_o,
    output wire [  4:0] tx_vc_o,
    output wire [  4:0] tx_head_o,
    output wire [  4:0] tx_tail_o,
    output wire [ 29:0] tx_destination_o,
    output wire [159:0] tx_data_o,
    input  wire [  9:0] tx_credit_i,

    output wire idle_o
);
  localparam integer PORTS = 5, VCS = 2, CHANNELS = PORTS * VCS, SIDE = 8, NODES = SIDE * SIDE;
  localparam integer X = 3, Y = 3;

  function automatic integer port_towards(input integer node);
    if (node % SIDE != X) port_towards = node % SIDE > X ? 1 : 2;
    else if (node / SIDE != Y) port_towards = node / SIDE > Y ? 3 : 4;
    else port_towards = 0;
  endfunction

  // No packet goes back the way it came, or turns from y to x.
  function automatic is_possible(input integer from, input integer to);
    is_possible = from == 0 || to == 0 || from != to && !(from >= 3 && to <= 2);
  endfunction

  function automatic [NODES-1:0] nodes_through(input integer port);
    integer node;
    for (node = 0; node < NODES; node = node + 1) nodes_through[node] = port_towards(node) == port;
  endfunction

  function automatic [CHANNELS*CHANNELS*NODES-1:0] dimension_order(input integer channels);
    integer i, o;
    for (i = 0; i < channels; i = i + 1) begin
      for (o = 0; o < channels; o = o + 1) begin
        dimension_order[(i*CHANNELS+o)*NODES+:NODES] =
            is_possible(i / VCS, o / VCS) ? nodes_through(o / VCS) : {NODES{1'b0}};
      end
    end
  endfunction

  // verilator lint_off PINCONNECTEMPTY
  // The fields that are left out are always 0.
  weft_router #(
      .PORTS(PORTS),
      .VCS(VCS),
      .DEPTH(8),
      .FLIT_BYTES(4),
      .NODES(NODES),
      .MULTIPATH(1'b0),
      .CONSTANT_TABLES(1'b1),
      .DESTINATION_TABLE(dimension_order(CHANNELS))
  ) router (
      .rx_draw_i(5'b0),
      .rx_created_i(5'b0),
      .rx_user_i(5'b0),
      .tx_draw_o(),
      .tx_created_o(),
      .tx_user_o(),
      .adaptive_vcs_i(2'b0),
      .table_write_i(1'b0),
      .table_by_draw_i(1'b0),
      .table_address_i(6'b0),
      .table_entries_i(100'b0),
      .*
  );
  // verilator lint_on PINCONNECTEMPTY
endmodule
