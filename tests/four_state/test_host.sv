// An adapter, its memory, and the tasks of a processor that works one of its channels.
// Whatever valid does not qualify is driven unknown.
module test_host #(
    parameter integer NODE = 0,
    parameter [0:0] CHANNEL = 1'b0,
    parameter [0:0] NON_SECURE = 1'b0
) (
    input wire clk_i,
    input wire power_on_i,

    output wire       wire_control_o,
    output wire [7:0] wire_data_o,
    input  wire       tx_credit_i,
    input  wire       tx_credit_n_i,
    input  wire       rx_control_i,
    input  wire [7:0] rx_data_i,
    output wire       rx_credit_o,
    output wire       rx_credit_n_o
);
  localparam [15:0] OWN = weft_adapter_pkg::CHANNEL + CHANNEL * weft_adapter_pkg::CHANNEL_STRIDE;
  localparam [31:0] MAILBOX = 32'h0100, QUEUE = 32'h0400;  // of eight entries, and of 1 KB
  localparam [31:0] DATA = 32'h1000, KEY = 32'h5ec4e700;  // region 0 is all from DATA up

  reg resetting = 1'b0;
  reg [8:0] flipping = '0;
  reg s_awvalid_i = 1'b0, s_wvalid_i = 1'b0, s_arvalid_i = 1'b0;
  reg [15:0] s_awaddr_i, s_araddr_i;
  reg [2:0] s_awprot_i, s_arprot_i;
  reg [31:0] s_wdata_i;
  reg [3:0] s_wstrb_i;
  reg [31:0] posted, completed, tail;

  wire rst_i = power_on_i || resetting, s_bready_i = 1'b1, s_rready_i = 1'b1;
  wire s_awready_o, s_wready_o, s_bvalid_o, s_arready_o, s_rvalid_o;
  wire m_awvalid_o, m_awready_i, m_wvalid_o, m_wready_i, m_wlast_o, m_bvalid_i, m_bready_o;
  wire m_arvalid_o, m_arready_i, m_rvalid_i, m_rready_o, m_rlast_i;
  wire tx_control_o, service_i, service_o, irq_o, link_up_o, idle_o;
  wire [1:0] s_bresp_o, s_rresp_o, m_awburst_o, m_arburst_o, m_bresp_i, m_rresp_i;
  wire [2:0] m_awsize_o, m_awprot_o, m_arsize_o, m_arprot_o;
  wire [3:0] m_wstrb_o;
  wire [7:0] m_awlen_o, m_arlen_o, tx_data_o;
  wire [31:0] s_rdata_o, m_awaddr_o, m_wdata_o, m_araddr_o, m_rdata_i;

  assign {wire_control_o, wire_data_o} = {tx_control_o, tx_data_o} ^ flipping;

  // Secure accesses are the default, so those come from an adapter with no such parameter set.
  if (NON_SECURE) begin : g_non_secure
    weft_adapter #(.NON_SECURE(1'b1)) adapter (.*);
    `OUTPUTS_KNOWN_weft_adapter(adapter)
  end else begin : g_default
    weft_adapter adapter (.*);
    `OUTPUTS_KNOWN_weft_adapter(adapter)
  end

  test_memory memory (.*);
  test_service service (
      .clk_i    (clk_i),
      .request_o(service_i),
      .reply_i  (service_o)
  );

  always @(posedge clk_i) begin
    if (!rst_i && (m_awvalid_o && m_awprot_o != {1'b0, NON_SECURE, CHANNEL} ||
                   m_arvalid_o && m_arprot_o != {1'b0, NON_SECURE, CHANNEL})) begin
      $fatal(1, "AWPROT is %b and ARPROT is %b", m_awprot_o, m_arprot_o);
    end
  end

  task automatic write(input [15:0] address, input [31:0] value);
    {s_awvalid_i, s_awaddr_i, s_awprot_i} <= {1'b1, address, 3'd1};
    {s_wvalid_i, s_wdata_i, s_wstrb_i} <= {1'b1, value, 4'hf};
    do @(posedge clk_i); while (!(s_awready_o && s_wready_o));
    {s_awvalid_i, s_awaddr_i, s_awprot_i} <= {1'b0, 19'bx};
    {s_wvalid_i, s_wdata_i, s_wstrb_i} <= {1'b0, 36'bx};
    do @(posedge clk_i); while (!s_bvalid_o);
    if (s_bresp_o != 0) $fatal(1, "node %0d refused a write of %h", NODE, address);
  endtask

  task automatic read(input [15:0] address, output [31:0] value);
    {s_arvalid_i, s_araddr_i, s_arprot_i} <= {1'b1, address, 3'd1};
    do @(posedge clk_i); while (!s_arready_o);
    {s_arvalid_i, s_araddr_i, s_arprot_i} <= {1'b0, 19'bx};
    do @(posedge clk_i); while (!s_rvalid_o);
    value = s_rdata_o;
  endtask

  task automatic await_count(input [15:0] counter);
    reg [31:0] count;

    do read(counter, count); while (count == 0);
  endtask

  // As docs/adapter.md says, for two nodes and a spare route. Nothing else is written.
  task automatic start(input [7:0] route_0, input [7:0] route_1);
    write(weft_adapter_pkg::ROUTE, {route_0, 8'd1});
    write(weft_adapter_pkg::ROUTE + weft_adapter_pkg::ROUTE_STRIDE, {route_1, 8'd1});
    write(weft_adapter_pkg::TIMEOUT, {8'd255, 16'd49});
    write(weft_adapter_pkg::NODE, 3 << 16 | NODE);
    for (integer n = 0; n < 3 && !CHANNEL; n = n + 1) begin
      write(weft_adapter_pkg::PARTITION + 4 * n, n);
      write(weft_adapter_pkg::MEMBER + 4 * n, 16'h8000 | n);
    end
    if (!CHANNEL) write(weft_adapter_pkg::PARTITION_SIZE, 3);
    write(OWN + weft_adapter_pkg::CHANNEL_MAILBOX, MAILBOX | 3);
    write(OWN + weft_adapter_pkg::CHANNEL_QUEUE, QUEUE);
    write(OWN + weft_adapter_pkg::CHANNEL_REGION + weft_adapter_pkg::CHANNEL_REGION_BASE, DATA);
    write(OWN + weft_adapter_pkg::CHANNEL_REGION + weft_adapter_pkg::CHANNEL_REGION_LIMIT, ~0);
    write(OWN + weft_adapter_pkg::CHANNEL_REGION + weft_adapter_pkg::CHANNEL_REGION_KEY, KEY | 3);
    write(OWN + weft_adapter_pkg::CHANNEL_INTERRUPTS, 3);
    write(OWN + weft_adapter_pkg::CHANNEL_CONTROL, 1);
    {posted, completed, tail} = '0;
    while (!link_up_o) @(posedge clk_i);
  endtask

  task automatic post(input [3:0] operation, input [8:0] peer, input [31:0] length,
                      input [31:0] near, input [31:0] far, input [31:0] key);
    reg [159:0] entry;

    entry = {key, far, near, length, operation, 3'd0, peer, posted[15:0]};
    for (integer w = 0; w < 5; w = w + 1) begin
      memory.store(MAILBOX + 32 * (posted % 8) + 4 * w, entry[32*w+:32], 4'hf);
    end
    posted = posted + 1;
    write(OWN + weft_adapter_pkg::CHANNEL_DOORBELL, posted);
  endtask

  task automatic complete(input [3:0] outcome);
    reg [31:0] completion;

    do read(OWN + weft_adapter_pkg::CHANNEL_COMPLETION, completion); while (!completion[31]);
    if (completion[19:0] !== {outcome, completed[15:0]}) begin
      $fatal(1, "node %0d's request %0d ended as %h", NODE, completed, completion);
    end
    completed = completed + 1;
  endtask

  task automatic fill(input [31:0] address, input integer length);
    for (integer i = 0; i < length; i = i + 1) memory.bytes[address+i] = 8'(7 * i + length);
  endtask

  task automatic check(input [31:0] address, input integer length);
    for (integer i = 0; i < length; i = i + 1) begin
      if (memory.bytes[address+i] !== 8'(7 * i + length)) begin
        $fatal(1, "node %0d has %h at %h", NODE, memory.bytes[address+i], address + i);
      end
    end
  endtask

  task automatic take(input [3:0] operation, input [8:0] source, input [9:0] length);
    reg [31:0] head, entry;

    do read(OWN + weft_adapter_pkg::CHANNEL_QUEUE_HEAD, head); while (head == tail);
    entry = memory.load(QUEUE + tail % 1024);
    if (entry[25:0] !== {length, operation, 3'd0, source}) $fatal(1, "the entry %h", entry);
    check(QUEUE + tail % 1024 + 16, length);
    tail = tail + (length + 31) / 16 * 16;
    write(OWN + weft_adapter_pkg::CHANNEL_QUEUE_TAIL, tail);
  endtask

  // Flips the control and data wires of one byte of the next packet, which is not its first.
  task automatic flip(input integer index, input [8:0] wires);
    while (tx_control_o) @(posedge clk_i);
    repeat (index - 1) @(posedge clk_i);
    flipping <= wires;
    @(posedge clk_i) flipping <= '0;
  endtask

  task automatic reset;
    resetting <= 1'b1;
    @(posedge clk_i) resetting <= 1'b0;
    @(posedge clk_i);
  endtask
endmodule
