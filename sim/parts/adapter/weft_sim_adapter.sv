// weft_adapter, clocked by weft_sim_clock.
module weft_sim_adapter #(
    parameter integer PEERS = 512,
    parameter integer ROUTE_BYTES = 64
) (
    input wire tick_i,
    input wire rst_i,
    input wire service_i,
    output wire service_o,
    output wire irq_o,
    output wire idle_o,
    output wire link_up_o,
    output wire crc_error_o,
    output wire framing_error_o,
    input wire s_awvalid_i,
    output wire s_awready_o,
    input wire [15:0] s_awaddr_i,
    input wire [2:0] s_awprot_i,
    input wire s_wvalid_i,
    output wire s_wready_o,
    input wire [31:0] s_wdata_i,
    input wire [3:0] s_wstrb_i,
    output wire s_bvalid_o,
    input wire s_bready_i,
    output wire [1:0] s_bresp_o,
    input wire s_arvalid_i,
    output wire s_arready_o,
    input wire [15:0] s_araddr_i,
    input wire [2:0] s_arprot_i,
    output wire s_rvalid_o,
    input wire s_rready_i,
    output wire [31:0] s_rdata_o,
    output wire [1:0] s_rresp_o,
    output wire m_awvalid_o,
    input wire m_awready_i,
    output wire [31:0] m_awaddr_o,
    output wire [7:0] m_awlen_o,
    output wire [2:0] m_awsize_o,
    output wire [1:0] m_awburst_o,
    output wire [2:0] m_awprot_o,
    output wire m_wvalid_o,
    input wire m_wready_i,
    output wire [31:0] m_wdata_o,
    output wire [3:0] m_wstrb_o,
    output wire m_wlast_o,
    input wire m_bvalid_i,
    output wire m_bready_o,
    input wire [1:0] m_bresp_i,
    output wire m_arvalid_o,
    input wire m_arready_i,
    output wire [31:0] m_araddr_o,
    output wire [7:0] m_arlen_o,
    output wire [2:0] m_arsize_o,
    output wire [1:0] m_arburst_o,
    output wire [2:0] m_arprot_o,
    input wire m_rvalid_i,
    output wire m_rready_o,
    input wire [31:0] m_rdata_i,
    input wire [1:0] m_rresp_i,
    input wire m_rlast_i,
    output wire tx_control_o,
    output wire [7:0] tx_data_o,
    input wire tx_credit_i,
    input wire tx_credit_n_i,
    input wire rx_control_i,
    input wire [7:0] rx_data_i,
    output wire rx_credit_o,
    output wire rx_credit_n_o
);
  wire clk_i;

  weft_sim_clock clock (
      .tick_i(tick_i),
      .clk_o (clk_i)
  );
  weft_adapter #(
      .PEERS(PEERS),
      .ROUTE_BYTES(ROUTE_BYTES)
  ) adapter (
      .*
  );

  assign crc_error_o = adapter.crc_error;
  assign framing_error_o = adapter.framing_error;

`ifdef WEFT_OPEN
  // Lets a campaign show what would get through without the CRCs. Verilator undoes a force that is
  // made in an initial block.
  reg unchecked;
  initial unchecked = $test$plusargs("unchecked") != 0;
  always @(posedge clk_i) begin
    if (unchecked) begin
      force adapter.dma.link.rx.crc_matches = '1;
      force adapter.dma.deframer.crc_matches = '1;
    end
  end
`endif
endmodule
