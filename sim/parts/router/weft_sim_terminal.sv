// weft_router_terminal, with the ports of weft_sim_flit_pkg. Port 0 is the link. Port 1 is the
// node's two streams, with bit 0 of each credit for ready. Word 0 of the settings is send_vcs_i.
module weft_sim_terminal #(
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
    input wire [FLIT_BITS-1:0] flits_i[2],
    input wire [15:0] credits_i[2],
    output wire idle_o,
    output wire [31:0] status_o,
    output wire [FLIT_BITS-1:0] flits_o[2],
    output wire [15:0] credits_o[2]
);
  import weft_sim_flit_pkg::*;

  localparam integer VC_BITS = VCS > 1 ? $clog2(VCS) : 1;
  localparam integer NODE_BITS = $clog2(NODES);
  localparam integer CREATED_BITS = TIME_BITS > 0 ? TIME_BITS : 1;

  wire clk_i, send_ready_o;
  wire tx_valid_o, tx_head_o, tx_tail_o, receive_valid_o, receive_head_o, receive_tail_o;
  wire [VC_BITS-1:0] tx_vc_o, receive_vc_o;
  wire [NODE_BITS-1:0] tx_destination_o, tx_draw_o;
  wire [CREATED_BITS-1:0] tx_created_o;
  wire [USER_BITS-1:0] tx_user_o, receive_user_o;
  wire [8*FLIT_BYTES-1:0] tx_data_o, receive_data_o;
  wire [VCS-1:0] rx_credit_o;

  weft_sim_clock clock (
      .tick_i(tick_i),
      .clk_o (clk_i)
  );
  weft_router_terminal #(
      .VCS(VCS),
      .DEPTH(DEPTH),
      .FLIT_BYTES(FLIT_BYTES),
      .USER_BITS(USER_BITS),
      .NODES(NODES),
      .DRAWS(NODES),
      .TIME_BITS(TIME_BITS)
  ) terminal (
      .rx_valid_i        (flits_i[0][VALID]),
      .rx_head_i         (flits_i[0][HEAD]),
      .rx_tail_i         (flits_i[0][TAIL]),
      .rx_vc_i           (flits_i[0][VC+:VC_BITS]),
      .rx_destination_i  (flits_i[0][DESTINATION+:NODE_BITS]),
      .rx_draw_i         (flits_i[0][DRAW+:NODE_BITS]),
      .rx_created_i      (flits_i[0][CREATED+:CREATED_BITS]),
      .rx_user_i         (user_of(flits_i[0][DATA-1:0])),
      .rx_data_i         (flits_i[0][DATA+:8*FLIT_BYTES]),
      .tx_credit_i       (credits_i[0][VCS-1:0]),
      .send_vcs_i        (settings_i[0+:VCS]),
      .send_valid_i      (flits_i[1][VALID]),
      .send_tail_i       (flits_i[1][TAIL]),
      .send_destination_i(flits_i[1][DESTINATION+:NODE_BITS]),
      .send_draw_i       (flits_i[1][DRAW+:NODE_BITS]),
      .send_created_i    (flits_i[1][CREATED+:CREATED_BITS]),
      .send_user_i       (user_of(flits_i[1][DATA-1:0])),
      .send_data_i       (flits_i[1][DATA+:8*FLIT_BYTES]),
      .receive_ready_i   (credits_i[1][0]),
      .*
  );

  assign status_o = '0;
  assign credits_o[0] = 16'(rx_credit_o);
  assign credits_o[1] = 16'(send_ready_o);
  assign flits_o[0] = {
    DATA_BITS'(tx_data_o),
    sideband(tx_valid_o, tx_head_o, tx_tail_o, 8'(tx_vc_o), 16'(tx_destination_o), 16'(tx_draw_o),
             32'(tx_created_o), tx_user_o)
  };
  assign flits_o[1] = {
    DATA_BITS'(receive_data_o),
    sideband(receive_valid_o, receive_head_o, receive_tail_o, 8'(receive_vc_o), '0, '0, '0,
             receive_user_o)
  };
endmodule
