// weft_router_gearbox on a terminal, with the ports of weft_sim_flit_pkg. Port 0 is the router's link.
// Word 0 of the settings is the byte-wide link in, as the simulator's forward value and above it its
// credit value, and the status is the same going out. Word 1 has the last node's number, and above
// it this node's. Word 2 is the time.
module weft_sim_gearbox #(
    parameter integer VCS = 4,
    parameter integer DEPTH = 8,
    parameter integer FLIT_BYTES = 4,
    parameter integer NODES = 64,
    parameter integer TIME_BITS = 0,
    localparam integer DATA_BITS = (FLIT_BYTES + 3) / 4 * 32,
    localparam integer FLIT_BITS = weft_sim_flit_pkg::DATA + DATA_BITS
) (
    input wire tick_i,
    input wire rst_i,
    input wire [95:0] settings_i,
    input wire [FLIT_BITS-1:0] flits_i[1],
    input wire [15:0] credits_i[1],
    output wire idle_o,
    output wire [31:0] status_o,
    output wire [FLIT_BITS-1:0] flits_o[1],
    output wire [15:0] credits_o[1]
);
  import weft_sim_flit_pkg::*;

  localparam integer NODE_BITS = $clog2(NODES);

  wire clk_i, gearbox_idle, terminal_idle;
  wire tx_control_o, rx_credit_o, rx_credit_n_o, send_valid_o, send_tail_o, receive_ready_o;
  wire [7:0] tx_data_o, send_user_o;
  wire [NODE_BITS-1:0] send_destination_o;
  wire [31:0] send_created_o;
  wire [8*FLIT_BYTES-1:0] send_data_o;
  wire [FLIT_BITS-1:0] to_terminal[2], from_terminal[2];
  wire [15:0] credits_to_terminal[2], credits_from_terminal[2];

  // The recorder knows a packet by its tag, which here is its source and a count.
  reg [20:0] packets_q;
  always @(posedge clk_i) begin
    if (rst_i) packets_q <= '0;
    else if (send_valid_o && send_tail_o && credits_from_terminal[1][0]) packets_q <= packets_q + 1'b1;
  end

  weft_sim_clock clock (
      .tick_i(tick_i),
      .clk_o (clk_i)
  );
  weft_router_gearbox #(
      .FLIT_BYTES(FLIT_BYTES),
      .NODES(NODES),
      .TIME_BITS(32)
  ) gearbox (
      .rx_data_i      (settings_i[7:0]),
      .rx_control_i   (settings_i[8]),
      .tx_credit_n_i  (settings_i[16]),
      .tx_credit_i    (settings_i[24]),
      .last_node_i    (settings_i[32+:NODE_BITS]),
      .time_i         (settings_i[64+:32]),
      .send_ready_i   (credits_from_terminal[1][0]),
      .receive_valid_i(from_terminal[1][VALID]),
      .receive_tail_i (from_terminal[1][TAIL]),
      .receive_user_i (from_terminal[1][GEARBOX+:8]),
      .receive_data_i (from_terminal[1][DATA+:8*FLIT_BYTES]),
      .idle_o         (gearbox_idle),
      .*
  );
  weft_sim_terminal #(
      .VCS(VCS),
      .DEPTH(DEPTH),
      .FLIT_BYTES(FLIT_BYTES),
      .NODES(NODES),
      .TIME_BITS(TIME_BITS)
  ) terminal (
      .tick_i    (tick_i),
      .rst_i     (rst_i),
      .settings_i(96'd1),                  // ordered routes enter on channel 0
      .flits_i   (to_terminal),
      .credits_i (credits_to_terminal),
      .idle_o    (terminal_idle),
      .status_o  (),
      .flits_o   (from_terminal),
      .credits_o (credits_from_terminal)
  );

  assign to_terminal[0] = flits_i[0];
  assign to_terminal[1] = {
    DATA_BITS'(send_data_o),
    sideband(send_valid_o, 1'b0, send_tail_o, '0, 16'(send_destination_o), '0, send_created_o,
             {12'd0, settings_i[48+:11], packets_q, send_user_o})
  };
  assign credits_to_terminal[0] = credits_i[0];
  assign credits_to_terminal[1] = 16'(receive_ready_o);
  assign flits_o[0] = from_terminal[0];
  assign credits_o[0] = credits_from_terminal[0];
  assign status_o = {8'(rx_credit_o), 8'(rx_credit_n_o), 8'(tx_control_o), tx_data_o};
  assign idle_o = gearbox_idle && terminal_idle;
endmodule
