// An AXI4 memory of 16 KB, which starts unknown and pauses at random. Its outputs are unknown
// while not valid, and so is the data that comes with an error. Other addresses get DECERR.
module test_memory (
    input wire clk_i,
    input wire rst_i,

    input  wire        m_awvalid_o,
    output reg         m_awready_i,
    input  wire [31:0] m_awaddr_o,
    input  wire        m_wvalid_o,
    output reg         m_wready_i,
    input  wire [31:0] m_wdata_o,
    input  wire [ 3:0] m_wstrb_o,
    input  wire        m_wlast_o,
    output reg         m_bvalid_i,
    output reg  [ 1:0] m_bresp_i,
    input  wire        m_arvalid_o,
    output reg         m_arready_i,
    input  wire [31:0] m_araddr_o,
    input  wire [ 7:0] m_arlen_o,
    output reg         m_rvalid_i,
    output reg  [31:0] m_rdata_i,
    output reg  [ 1:0] m_rresp_i,
    output reg         m_rlast_i
);
  // The ports have the adapter's names for them. It is always ready for responses.
  localparam integer BYTES = 16384;

  reg [7:0] bytes[0:BYTES-1];
  reg [31:0] write_address, read_address;
  reg writing;
  integer reads_left, seed = 1;

  function automatic [31:0] load(input [31:0] address);
    load = {bytes[address+3], bytes[address+2], bytes[address+1], bytes[address]};
  endfunction

  task automatic store(input [31:0] address, input [31:0] word, input [3:0] strobes);
    for (integer i = 0; i < 4; i = i + 1) if (strobes[i]) bytes[address+i] = word[8*i+:8];
  endtask

  always @(posedge clk_i) begin
    {m_bvalid_i, m_bresp_i} <= {1'b0, 2'bx};
    if (rst_i) begin
      writing = 1'b0;
    end else if (m_awvalid_o && m_awready_i) begin
      {writing, write_address} = {1'b1, m_awaddr_o};
    end else if (m_wvalid_o && m_wready_i) begin
      store(write_address, m_wdata_o, m_wstrb_o);
      if (m_wlast_o) {m_bvalid_i, m_bresp_i} <= {1'b1, {2{write_address >= BYTES}}};
      {writing, write_address} = {!m_wlast_o, write_address + 32'd4};
    end
    m_awready_i <= !writing;
    m_wready_i  <= writing && $random(seed) % 4 != 0;

    {m_rvalid_i, m_rlast_i, m_rresp_i, m_rdata_i} <= {1'b0, 35'bx};
    if (rst_i) begin
      reads_left = 0;
    end else if (m_arvalid_o && m_arready_i) begin
      read_address = m_araddr_o;
      reads_left   = m_arlen_o + 1;
    end else if (reads_left != 0 && $random(seed) % 4 != 0) begin
      {m_rvalid_i, m_rlast_i} <= {1'b1, reads_left == 1};
      {m_rresp_i, m_rdata_i} <= {{2{read_address >= BYTES}}, load(read_address)};
      read_address = read_address + 4;
      reads_left   = reads_left - 1;
    end
    m_arready_i <= reads_left == 0;
  end
endmodule
