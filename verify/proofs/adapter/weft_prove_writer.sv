// weft_dma_writer writes each byte of its run once, in order, with the right value, and no other
// byte, for any address and length and any memory that obeys AXI4.
module weft_prove_writer (
    input wire        clk_i,
    input wire        starting_i,
    input wire        reset_i,
    input wire        start_i,
    input wire [31:0] address_i,
    input wire [ 9:0] bytes_i,
    input wire        valid_i,
    input wire [31:0] word_i,
    input wire        m_awready_i,
    input wire        m_wready_i,
    input wire        m_bvalid_i,
    input wire        m_berror_i
);
  wire rst_i = starting_i || reset_i;
  wire ready_o, done_o, failed_o, m_awvalid_o, m_wvalid_o, m_wlast_o;
  wire [1:0] addresses, bursts;
  wire [3:0] m_wstrb_o;
  wire [7:0] m_awlen_o, beats, length;
  wire [31:0] m_awaddr_o, m_wdata_o;

  weft_dma_writer writer (.*);

  weft_proof_channel #(32, 1'b0) words (
      .*,
      .ready_i  (ready_o),
      .payload_i(word_i),
      .allowed_i(1'b1)
  );
  weft_proof_axi #(
      .MASTER(1'b1),
      .WRITE (1'b1)
  ) memory (
      .clk_i(clk_i),
      .rst_i(rst_i),
      .address_valid_i(m_awvalid_o),
      .address_ready_i(m_awready_i),
      .address_i(m_awaddr_o),
      .length_i(m_awlen_o),
      .attributes_i({3'd2, 2'b01}),
      .data_valid_i(m_wvalid_o),
      .data_ready_i(m_wready_i),
      .data_i({m_wstrb_o, m_wdata_o}),
      .last_i(m_wlast_o),
      .response_valid_i(m_bvalid_i),
      .response_ready_i(1'b1),
      .response_i({m_berror_i, 1'b0}),
      .addresses_o(addresses),
      .bursts_o(bursts),
      .beats_o(beats),
      .length_o(length)
  );

  reg running_q;
  reg [31:0] next_q;  // the address of the next byte to write
  reg [9:0] left_q;
  reg [1:0] held_q;  // bytes that have been taken, and are still to write
  reg [23:0] bytes_q;  // those, the next one lowest
  reg [31:0] burst_q;  // as memory took it

  wire [31:0] burst = addresses != 0 ? burst_q : m_awaddr_o;
  wire [2:0] lanes_left = 3'd4 - next_q[1:0];
  wire [2:0] count = left_q < lanes_left ? 3'(left_q) : lanes_left;
  wire [3:0] lanes = 4'(~(5'h1f << count)) << next_q[1:0];
  wire [23:0] held_mask = ~(24'hffffff << {held_q, 3'b000});
  wire [55:0] stream = 56'(word_i) << {held_q, 3'b000} | bytes_q & held_mask;
  wire [31:0] placed = stream[31:0] << {next_q[1:0], 3'b000};

  always @(posedge clk_i) begin
    if (m_awvalid_o && m_awready_i) burst_q <= m_awaddr_o;
    if (valid_i && ready_o) begin
      next_q  <= {next_q[31:2] + 1'b1, 2'b00};
      left_q  <= left_q - count;
      held_q  <= held_q - 2'(lanes_left);
      bytes_q <= 24'(stream >> {lanes_left, 3'b000});
    end
    if (done_o) running_q <= 1'b0;
    if (start_i) {running_q, next_q, left_q, held_q} <= {1'b1, address_i, bytes_i, 2'd0};
    if (rst_i) running_q <= 1'b0;
  end

  always @* begin
    if (running_q) assume (!start_i);

    assert ((m_wvalid_o && m_wready_i) == (valid_i && ready_o));
    if (m_awvalid_o || m_wvalid_o) assert (running_q);
    if (m_wvalid_o) begin
      assert (left_q != 0 && m_wstrb_o == lanes);
      assert (next_q[31:2] == {burst[31:10], burst[9:2] + beats});
      for (integer l = 0; l < 4; l = l + 1)
      if (lanes[l]) assert (m_wdata_o[8*l+:8] == placed[8*l+:8]);
    end
    if (done_o) assert (running_q && left_q == 0 && addresses == 0 && bursts == 0);
    cover (done_o && burst_q[9:0] == 0 && held_q == 3 && length == 1 && next_q[31:10] == 0);
  end

  (* probe = "writer.sending_q" *) wire sending;
  (* probe = "writer.first_q" *) wire first;
  (* probe = "writer.beat_q" *) wire [7:0] beat;
  (* probe = "writer.previous_q" *) wire [23:0] previous;
  (* probe = "writer.first_lane" *) wire [1:0] first_lane;
  (* probe = "writer.last_lane" *) wire [1:0] last_lane;
  (* probe = "writer.bursts.last_word_q" *) wire [7:0] last_word;
  (* probe = "writer.bursts.crosses_q" *) wire crosses;

  wire active = running_q && !done_o;
  wire [10:0] last_byte = {crosses, last_word, last_lane};
  wire [8:0] word = m_awaddr_o[9:2] + (sending ? 9'(beat) : m_awlen_o + 9'd1);

  weft_proof_burst_lemmas burst_lemmas (
      .active_i(active),
      .moving_i(sending),
      .valid_i(m_awvalid_o),
      .address_i(m_awaddr_o),
      .length_i(m_awlen_o),
      .crosses_i(crosses),
      .last_word_i(last_word),
      .addresses_i(addresses),
      .bursts_i(bursts),
      .beats_i(beats),
      .taken_length_i(length)
  );

  (* lemma *) wire counted = !sending || beats == beat;
  (* lemma *) wire taken = addresses == 0 || burst_q == m_awaddr_o;
  (* lemma *) wire position = !active || next_q[31:2] == {m_awaddr_o[31:10], 8'd0} + word;
  (* lemma *) wire remainder = !active ||
      (sending || crosses ?
       left_q != 0 && 12'({word, next_q[1:0]}) + left_q - 1'b1 == 12'(last_byte) : left_q == 0);
  (* lemma *) wire aligned = !active ||
      (first ? sending && next_q[1:0] == first_lane && held_q == 0 : next_q[1:0] == 0 &&
       held_q == first_lane && (bytes_q & held_mask) == previous >> {~held_q, 3'b000});
endmodule
