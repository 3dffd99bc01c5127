// Inputs 0 and 1 send numbered flits to output 0, through the real router, crossbar and central
// queue. The queue has 0 to LIMIT usable chunks, so it is soon full. Flits leave whole, in order
// and once; the output progresses; and an idle queue holds no chunk.
module weft_prove_element_queue #(
    parameter [0:0] STEADY = 1'b1,  // no gaps or stalls, and one length for each input's packets
    parameter integer LIMIT = 2,
    parameter integer CHUNKS = 6,  // whose contents are modelled: all that the depth can use
    parameter integer PATIENCE = 24
) (
    input wire       clk_i,
    input wire       starting_i,
    input wire [1:0] offer_i,
    input wire [1:0] last_i,
    input wire       stall_i
);
  wire ready = STEADY || !stall_i;
  wire kept;
  reg [5:0] sweep_q = '0;

  weft_omega_element element (
      .clk_i       (clk_i),
      .rx_control_i(8'hff)
  );
  weft_proof_queue_contract queue (.kept_o(kept));

  reg [1:0] valid_q, end_q, open_q;
  reg [7:0] sent_q, received_q;  // four bits for each input

  (* anyconst *) wire [1:0] limit;
  (* drive = "element.rst" *) wire rst = starting_i;
  (* drive = "element.clear_address" *) wire [5:0] sweep = sweep_q;
  (* drive = "element.queue_limit" *) wire [8:0] queue_limit = 9'(limit);
  (* drive = "element.router.forbidden_now_q" *) wire [7:0] forbidden = '0;
  (* drive = "element.discarding_q" *) wire [7:0] discarding = '0;
  (* drive = "element.has_16_credits" *) wire [7:0] has_16_credits = {8{ready}};
  (* drive = "element.out_ready" *) wire [7:0] out_ready = {8{ready}};
  (* drive = "element.in_valid" *) wire [7:0] in_valid = 8'(valid_q);
  (* drive = "element.in_end" *) wire [7:0] in_end = 8'(valid_q & end_q);
  (* drive = "element.in_data" *) wire [63:0] in_data = {
    48'd0, open_q[1] ? {4'd1, sent_q[7:4]} : 8'h01, open_q[0] ? {4'd0, sent_q[3:0]} : 8'h01
  };
  (* probe = "element.in_ready" *) wire [7:0] in_ready;
  (* probe = "element.out_valid" *) wire [7:0] out_valid;
  (* probe = "element.out_end" *) wire [7:0] out_end;
  (* probe = "element.out_data" *) wire [63:0] out_data;
  (* probe = "element.joined" *) wire [7:0] joined;
  (* probe = "element.queue_used" *) wire [8:0] used;
  (* probe = "element.queue_idle" *) wire queue_idle;
  (* probe = "element.queue.reading_q" *) wire [7:0] reading;
  (* probe = "element.queue.banks_writing" *) wire [7:0] writing;

  (* probe = "element.queue.banks.g_bank[#].memory_q.PORTS" *) wire [8*46-1:0] banks;
  (* probe = "element.queue.lists.first_q.PORTS" *) wire [41:0] firsts;
  (* probe = "element.queue.lists.cursor_q.PORTS" *) wire [44:0] cursors;
  (* probe = "element.queue.lists.tail_q.PORTS" *) wire [49:0] tails;
  (* probe = "element.queue.lists.next_q.PORTS" *) wire [45:0] nexts;

  for (genvar k = 0; k < 8; k = k + 1) begin : g_bank
    weft_proof_words #(8, 10, CHUNKS) bank (
        clk_i,
        banks[46*k+:46]
    );
  end
  weft_proof_words #(6, 10, 2) first (
      clk_i,
      firsts
  );
  weft_proof_words #(6, 11, 2) cursor (
      clk_i,
      cursors
  );
  weft_proof_words #(8, 10, CHUNKS) next (
      clk_i,
      nexts
  );
  // The tails have two read ports.
  weft_proof_words #(6, 8, 2) tail (
      clk_i,
      {tails[49:28], tails[19:12], tails[5:0]}
  );
  weft_proof_words #(6, 8, 2) other_tail (
      clk_i,
      {tails[49:28], tails[27:20], tails[11:6]}
  );

  // What the queue sends cannot be stalled.
  wire leaves = out_valid[0] && (ready || !joined[0]);
  wire from = out_data[4];
  wire [1:0] taken = valid_q & in_ready[1:0];
  wire [1:0] ends;
  reg in_packet_q, from_q, spilled_q;
  reg [4:0] waited_q;

  for (genvar i = 0; i < 2; i = i + 1) begin : g_input
    (* anyconst *)wire [3:0] length;
    reg  [3:0] offered_q;  // flits of this packet, after its route

    assign ends[i] = offered_q == length;
    always @(posedge clk_i)
      if (rst || taken[i])
        offered_q <= rst || end_q[i] ? '0 : offered_q + 1'b1;
  end

  always @(posedge clk_i) begin
    sweep_q <= starting_i ? sweep_q + 1'b1 : '0;
    for (integer i = 0; i < 2; i = i + 1) begin
      if (taken[i]) {open_q[i], sent_q[4*i+:4]} <= {!end_q[i], sent_q[4*i+:4] + open_q[i]};
      if (taken[i] || !valid_q[i]) begin
        valid_q[i] <= STEADY || offer_i[i];
        end_q[i]   <= (STEADY ? ends[i] : last_i[i]) && (taken[i] ? !end_q[i] : open_q[i]);
      end
      if (leaves && from == i) received_q[4*i+:4] <= received_q[4*i+:4] + 1'b1;
    end
    if (leaves) {in_packet_q, from_q} <= {!out_end[0], from};
    if (used != 0) spilled_q <= 1'b1;
    // Only an input that pauses in mid-packet, or the receiver, may hold the output up.
    waited_q <= !leaves && ready && (open_q & ~valid_q) == 0 &&
        (open_q != 0 || sent_q != received_q) ? waited_q + 1'b1 : '0;
    if (rst) {valid_q, open_q, sent_q, received_q, in_packet_q, spilled_q, waited_q} <= '0;
  end

  always @* begin
    assume (limit <= LIMIT);

    assert (kept);
    assert (out_valid[7:1] == 0);
    if (leaves) assert (out_data[3:0] == (from ? received_q[7:4] : received_q[3:0]));
    if (leaves && in_packet_q) assert (from == from_q);
    assert (waited_q <= PATIENCE);
    if (queue_idle) assert (used == 0 && reading == 0 && writing == 0);
    cover (used != 0 && used == limit && leaves && !joined[0]);
    cover (spilled_q && used == 0 && leaves);
  end
endmodule
