// weft_riscv_node, clocked by weft_sim_clock, with a view of its two AXI ports and of the
// adapter's writes to the RAM.
module weft_sim_riscv_node (
    input wire tick_i,
    input wire rst_i,
    input wire [63:0] time_i,
    input wire start_i,

    output wire        tx_control_o,
    output wire [ 7:0] tx_data_o,
    input  wire        tx_credit_i,
    input  wire        tx_credit_n_i,
    input  wire        rx_control_i,
    input  wire [ 7:0] rx_data_i,
    output wire        rx_credit_o,
    output wire        rx_credit_n_o,
    output wire        link_up_o,
    input  wire        service_i,
    output wire        service_o,
    output wire        output_valid_o,
    output wire [ 5:0] output_kind_o,
    output wire [31:0] output_value_o,
    output wire        halted_o,
    output wire        idle_o,
    output wire        alarm_set_o,
    output wire [31:0] alarm_o,

    // An AXI channel each, as channel() packs it: AW, W, B, AR and R.
    output wire [63:0] lite_o  [5],
    output wire [63:0] memory_o[5],

    output wire        dma_write_o,   // at the next clock edge
    output wire [31:0] dma_address_o
);
  wire clk_i;

  function automatic [63:0] channel(input valid, input ready, input [15:0] side, input [31:0] word);
    channel = {valid, ready, 14'd0, side, word};
  endfunction

  // The side bits of an address are PROT, BURST, SIZE and LEN; of data, LAST and WSTRB or RRESP.
  wire [15:0] lite_burst = {node.s_prot, 2'd1, 3'd2, 8'd0};
  assign lite_o[0] = channel(node.s_awvalid, node.s_awready, lite_burst, 32'(node.s_address));
  assign lite_o[1] = channel(node.s_wvalid, node.s_wready, {12'd1, node.s_wstrb}, node.cpu_data);
  assign lite_o[2] = channel(node.s_bvalid, 1'b1, 16'(node.s_bresp), 32'd0);
  assign lite_o[3] = channel(node.s_arvalid, node.s_arready, lite_burst, 32'(node.s_address));
  assign lite_o[4] = channel(node.s_rvalid, 1'b1, {14'd4, node.s_rresp}, node.s_rdata);

  wire [15:0] write_burst = {node.body.m_awprot, node.body.m_awburst, node.body.m_awsize, node.body.m_awlen};
  wire [15:0] read_burst = {node.body.m_arprot, node.body.m_arburst, node.body.m_arsize, node.body.m_arlen};
  wire [15:0] write_beat = {11'd0, node.body.m_wlast, node.body.m_wstrb};
  wire [15:0] read_beat = {11'd0, node.body.m_rlast, 2'd0, node.body.m_rresp};
  assign memory_o[0]   = channel(node.body.m_awvalid, node.body.m_awready, write_burst, node.body.m_awaddr);
  assign memory_o[1]   = channel(node.body.m_wvalid, node.body.m_wready, write_beat, node.body.m_wdata);
  assign memory_o[2]   = channel(node.body.m_bvalid, node.body.m_bready, 16'(node.body.m_bresp), 32'd0);
  assign memory_o[3]   = channel(node.body.m_arvalid, node.body.m_arready, read_burst, node.body.m_araddr);
  assign memory_o[4]   = channel(node.body.m_rvalid, node.body.m_rready, read_beat, node.body.m_rdata);

  assign dma_write_o   = node.body.dma_write != 4'd0;
  assign dma_address_o = 32'(node.body.dma_index) << 2;

  weft_sim_clock clock (
      .tick_i(tick_i),
      .clk_o (clk_i)
  );
  weft_riscv_node #(
      .RAM_BYTES(256 * 1024),
      .PEERS(512),
      .ROUTE_BYTES(64)
  ) node (
      .*
  );
endmodule
