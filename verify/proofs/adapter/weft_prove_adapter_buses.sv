// The whole adapter obeys AXI4 and AXI4-Lite if its neighbours do, whatever its link delivers and
// its tables hold. It also keeps the promises that weft_prove_keys and weft_prove_writer rely on,
// and writes a packet's block only where the keys have just permitted.
module weft_prove_adapter_buses #(
    parameter integer PEERS = 32,
    parameter integer ROUTE_BYTES = 16
) (
    input wire clk_i,
    input wire starting_i,
    input wire reset_i,

    input wire        s_awvalid_i,
    s_wvalid_i,
    s_bready_i,
    s_arvalid_i,
    s_rready_i,
    input wire [15:0] s_awaddr_i,
    s_araddr_i,
    input wire [ 2:0] s_awprot_i,
    s_arprot_i,
    input wire [31:0] s_wdata_i,
    input wire [ 3:0] s_wstrb_i,

    input wire        m_awready_i,
    m_wready_i,
    m_bvalid_i,
    m_arready_i,
    m_rvalid_i,
    m_rlast_i,
    input wire [ 1:0] m_bresp_i,
    m_rresp_i,
    input wire [31:0] m_rdata_i
);
  wire rst_i = starting_i || reset_i;
  wire s_awready_o, s_wready_o, s_bvalid_o, s_arready_o, s_rvalid_o;
  wire m_awvalid_o, m_wvalid_o, m_wlast_o, m_bready_o, m_arvalid_o, m_rready_o;
  wire [1:0] s_bresp_o, s_rresp_o, m_awburst_o, m_arburst_o;
  wire [2:0] m_awsize_o, m_arsize_o;
  wire [3:0] m_wstrb_o;
  wire [7:0] m_awlen_o, m_arlen_o;
  wire [31:0] s_rdata_o, m_awaddr_o, m_araddr_o, m_wdata_o;

  wire [1:0] lite_addresses, lite_words, lite_reads;
  wire [1:0] write_addresses, write_bursts, read_addresses, read_bursts;
  wire [7:0] write_beats, write_length, read_beats, read_length;

  weft_adapter #(
      .PEERS(PEERS),
      .ROUTE_BYTES(ROUTE_BYTES)
  ) adapter (
      .clk_i,
      .rst_i,
      .s_awvalid_i,
      .s_awready_o,
      .s_awaddr_i,
      .s_awprot_i,
      .s_wvalid_i,
      .s_wready_o,
      .s_wdata_i,
      .s_wstrb_i,
      .s_bvalid_o,
      .s_bready_i,
      .s_bresp_o,
      .s_arvalid_i,
      .s_arready_o,
      .s_araddr_i,
      .s_arprot_i,
      .s_rvalid_o,
      .s_rready_i,
      .s_rdata_o,
      .s_rresp_o,
      .m_awvalid_o,
      .m_awready_i,
      .m_awaddr_o,
      .m_awlen_o,
      .m_awsize_o,
      .m_awburst_o,
      .m_wvalid_o,
      .m_wready_i,
      .m_wdata_o,
      .m_wstrb_o,
      .m_wlast_o,
      .m_bvalid_i,
      .m_bready_o,
      .m_bresp_i,
      .m_arvalid_o,
      .m_arready_i,
      .m_araddr_o,
      .m_arlen_o,
      .m_arsize_o,
      .m_arburst_o,
      .m_rvalid_i,
      .m_rready_o,
      .m_rdata_i,
      .m_rresp_i,
      .m_rlast_i
  );

  weft_proof_axi #(
      .MASTER(1'b0),
      .WRITE (1'b1)
  ) register_writes (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .address_valid_i(s_awvalid_i),
      .address_ready_i(s_awready_o),
      .address_i(32'(s_awaddr_i)),
      .length_i(8'd0),
      .attributes_i(5'(s_awprot_i)),
      .data_valid_i(s_wvalid_i),
      .data_ready_i(s_wready_o),
      .data_i({s_wstrb_i, s_wdata_i}),
      .last_i(1'b1),
      .response_valid_i(s_bvalid_o),
      .response_ready_i(s_bready_i),
      .response_i(s_bresp_o),
      .addresses_o(lite_addresses),
      .bursts_o(lite_words)
  );
  weft_proof_axi #(
      .MASTER(1'b0),
      .WRITE (1'b0)
  ) register_reads (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .address_valid_i(s_arvalid_i),
      .address_ready_i(s_arready_o),
      .address_i(32'(s_araddr_i)),
      .length_i(8'd0),
      .attributes_i(5'(s_arprot_i)),
      .data_valid_i(s_rvalid_o),
      .data_ready_i(s_rready_i),
      .data_i(36'({s_rresp_o, s_rdata_o})),
      .last_i(1'b1),
      .addresses_o(lite_reads)
  );
  weft_proof_axi #(
      .MASTER(1'b1),
      .WRITE (1'b1)
  ) memory_writes (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .address_valid_i(m_awvalid_o),
      .address_ready_i(m_awready_i),
      .address_i(m_awaddr_o),
      .length_i(m_awlen_o),
      .attributes_i({m_awsize_o, m_awburst_o}),
      .data_valid_i(m_wvalid_o),
      .data_ready_i(m_wready_i),
      .data_i({m_wstrb_o, m_wdata_o}),
      .last_i(m_wlast_o),
      .response_valid_i(m_bvalid_i),
      .response_ready_i(m_bready_o),
      .response_i(m_bresp_i),
      .addresses_o(write_addresses),
      .bursts_o(write_bursts),
      .beats_o(write_beats),
      .length_o(write_length)
  );
  weft_proof_axi #(
      .MASTER(1'b1),
      .WRITE (1'b0)
  ) memory_reads (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .address_valid_i(m_arvalid_o),
      .address_ready_i(m_arready_i),
      .address_i(m_araddr_o),
      .length_i(m_arlen_o),
      .attributes_i({m_arsize_o, m_arburst_o}),
      .data_valid_i(m_rvalid_i),
      .data_ready_i(m_rready_o),
      .data_i(36'({m_rresp_i, m_rdata_i})),
      .last_i(m_rlast_i),
      .addresses_o(read_addresses),
      .bursts_o(read_bursts),
      .beats_o(read_beats),
      .length_o(read_length)
  );

  (* probe = "adapter.keys.check_i" *) wire check;
  (* probe = "adapter.keys.checked_o" *) wire checked;
  (* probe = "adapter.keys.permission_o" *) wire [3:0] permission;
  (* probe = "adapter.keys.channel_i" *) wire channel;
  (* probe = "adapter.keys.reads_i" *) wire reads;
  (* probe = "adapter.keys.key_i" *) wire [31:0] key;
  (* probe = "adapter.keys.address_i" *) wire [31:0] address;
  (* probe = "adapter.keys.bytes_i" *) wire [23:0] bytes;
  (* probe = "adapter.dma.in_valid" *) wire has_key;
  (* probe = "adapter.dma.receiver_idle" *) wire receiver_idle;
  (* probe = "adapter.dma.sender.free" *) wire sender_free;
  (* probe = "adapter.dma.place" *) wire places;
  (* probe = "adapter.dma.write_entry" *) wire queues;
  (* probe = "adapter.queue_address" *) wire [31:0] queue_address;
  (* probe = "adapter.dma.place_address" *) wire [31:0] place_address;
  (* probe = "adapter.dma.writer.start_i" *) wire start;
  (* probe = "adapter.dma.writer.done_o" *) wire done;
  (* probe = "adapter.dma.writer.address_i" *) wire [31:0] run_address;
  (* probe = "adapter.dma.writer.bytes_i" *) wire [9:0] run_bytes;

  reg writing_q, checking_q, had_key_q, block_q;
  reg [57:0] access_q;
  reg [31:0] key_q;

  always @(posedge clk_i) begin
    writing_q  <= !rst_i && (start || writing_q && !done);
    checking_q <= !rst_i && check && !checked;
    had_key_q  <= has_key;
    if (start) block_q <= check;
    {access_q, key_q} <= {channel, reads, address, bytes, key};
  end

  always @* begin
    if (checking_q) assert (check && access_q == {channel, reads, address, bytes});
    if (checking_q && had_key_q) assert (key == key_q);
    if (receiver_idle && sender_free) assert (!m_awvalid_o && !m_arvalid_o);
    if (start) begin
      assert (!writing_q);
      if (places) assert (run_address == place_address && run_bytes <= 512);
      if (queues) assert (run_address == queue_address && run_bytes <= 528);
      if (!places && !queues) begin
        assert (check && checked && permission == weft_adapter_pkg::OK && !reads);
        assert (run_address == address && run_bytes <= bytes);
      end
    end
    cover (m_bvalid_i && block_q);
    cover (m_rvalid_i && m_rlast_i && s_rvalid_o);
  end

  // States of the receiver, the send state machine and the responder.
  localparam [3:0] VERDICT = 2, DECIDE = 8, CHECK = 11, WRITE = 12;
  localparam [3:0] LOADING = 7, PLACING = 9;
  localparam [1:0] RESPONDING = 3;

  (* probe = "adapter.sweeping" *) wire sweeping;
  (* probe = "adapter.reset.swept_q" *) wire swept;
  (* probe = "adapter.port.has_address_q" *) wire has_address;
  (* probe = "adapter.port.has_data_q" *) wire has_data;
  (* probe = "adapter.keys.step_q" *) wire [3:0] step;
  (* probe = "adapter.dma.receiver.state_q" *) wire [3:0] receiver;
  (* probe = "adapter.dma.receiver.bytes_o" *) wire [9:0] packet_bytes;
  (* probe = "adapter.dma.response_valid" *) wire has_response;
  (* probe = "adapter.dma.sender.send_fsm.state_q" *) wire [3:0] send_fsm;
  (* probe = "adapter.dma.sender.send_fsm.has_response_q" *) wire fsm_has_response;
  (* probe = "adapter.dma.sender.responder.state_q" *) wire [1:0] responder;
  (* probe = "adapter.dma.sender.requests.taking_q" *) wire taking;
  (* probe = "adapter.dma.sender.requests.which_q" *) wire [2:0] which;
  (* probe = "adapter.dma.sender.reader.bursts.crosses_q" *) wire read_crosses;
  (* probe = "adapter.dma.sender.reader.bursts.last_word_q" *) wire [7:0] read_last_word;
  (* probe = "adapter.dma.writer.bursts.crosses_q" *) wire write_crosses;
  (* probe = "adapter.dma.writer.bursts.last_word_q" *) wire [7:0] write_last_word;
  (* probe = "adapter.dma.writer.sending_q" *) wire sending;
  (* probe = "adapter.dma.writer.beat_q" *) wire [7:0] beat;

  wire reading = taking || send_fsm == LOADING || responder == RESPONDING;

  weft_proof_burst_lemmas write_lemmas (
      .active_i(writing_q && !done),
      .moving_i(sending),
      .valid_i(m_awvalid_o),
      .address_i(m_awaddr_o),
      .length_i(m_awlen_o),
      .crosses_i(write_crosses),
      .last_word_i(write_last_word),
      .addresses_i(write_addresses),
      .bursts_i(write_bursts),
      .beats_i(write_beats),
      .taken_length_i(write_length)
  );
  weft_proof_burst_lemmas read_lemmas (
      .active_i(reading),
      .moving_i(reading),
      .valid_i(m_arvalid_o),
      .address_i(m_araddr_o),
      .length_i(m_arlen_o),
      .crosses_i(read_crosses),
      .last_word_i(read_last_word),
      .addresses_i(read_addresses),
      .bursts_i(read_bursts),
      .beats_i(read_beats),
      .taken_length_i(read_length)
  );

  (* lemma *) wire
      starting = sweeping ? {has_address, has_data, s_bvalid_o, s_rvalid_o, s_awready_o, s_wready_o,
                             s_arready_o, taking, receiver, send_fsm, responder} == 0 : swept;
  (* lemma *) wire port_writes = lite_addresses == has_address + s_bvalid_o && lite_words ==
      has_data + s_bvalid_o && !(s_awready_o && has_address) && !(s_wready_o && has_data);
  (* lemma *) wire port_reads = lite_reads == s_rvalid_o && !(s_arready_o && s_rvalid_o);
  (* lemma *) wire
      one_writer = writing_q == (receiver == WRITE || send_fsm == PLACING) && (writing_q || !done);
  (* lemma *) wire responding = send_fsm == 0 ||
      (fsm_has_response ? has_response && send_fsm != LOADING : send_fsm != PLACING);
  (* lemma *) wire counted = !sending || write_beats == beat;
  (* lemma *) wire one_reader = 2'(taking) + (send_fsm != 0) + (responder != 0) < 2;
  (* lemma *) wire entry = !taking || read_beats == which && m_arlen_o == 4 && !read_crosses;
  (* lemma *) wire stepping = (step & step - 1'b1) == 0 && (check || step == 0);
  (* lemma *) wire bounded = !(receiver == VERDICT || receiver >= DECIDE && receiver <= CHECK) ||
      packet_bytes <= 512 && packet_bytes <= bytes;
endmodule
