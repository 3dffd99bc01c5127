// A sender joined to a receiver never overflows it, and never miscounts a credit, whatever its user
// does and whenever either end is reset. The wires are sound, and DELAY registers long each way.
module weft_prove_credits #(
    parameter integer DEPTH_BITS = 3,
    parameter integer DELAY = 0
) (
    input wire       clk_i,
    input wire       starting_i,
    input wire       reset_sender_i,
    input wire       reset_receiver_i,
    input wire       valid_i,
    input wire       end_i,
    input wire [7:0] data_i,
    input wire       drop_i,
    input wire       cannot_stall_i,
    input wire       ready_i,
    input wire       abort_i
);
  localparam integer DEPTH = 2 ** DEPTH_BITS - 1;

  wire [8:0] sent, arrived;
  wire [1:0] granted, returned;
  wire sender_up, offered;

  if (DELAY == 0) begin : g_short
    assign {arrived, returned} = {sent, granted};
  end else begin : g_long
    reg [11*DELAY-1:0] wires_q;

    always @(posedge clk_i) wires_q <= (11 * DELAY)'({wires_q, sent, granted});
    assign {arrived, returned} = wires_q[11*(DELAY-1)+:11];

    // Otherwise the sender can take an old acknowledgment for the new one, and spend old credits.
    (* probe = "rx.resync_ack_q" *) wire resync_ack;
    wire [11*DELAY+10:0] stages = {wires_q, sent, granted};
    wire disturbed = reset_sender_i || reset_receiver_i || drop_i || cannot_stall_i || abort_i;

    for (genvar d = 0; d <= DELAY; d = d + 1) begin : g_stage
      wire resync = stages[11*d+2+:9] == {1'b1, weft_link_pkg::RESYNC};

      always @* if (resync || resync_ack || stages[11*d+:2] == 2'b11) assume (!disturbed);
    end
  end

  weft_link_tx tx (
      .clk_i          (clk_i),
      .rst_i          (starting_i || reset_sender_i),
      .valid_i        (valid_i),
      .end_i          (end_i),
      .data_i         (data_i),
      .drop_i         (drop_i),
      .cannot_stall_i (cannot_stall_i),
      .link_control_o (sent[8]),
      .link_data_o    (sent[7:0]),
      .link_credit_i  (returned[1]),
      .link_credit_n_i(returned[0]),
      .up_o           (sender_up)
  );
  weft_link_rx #(
      .DEPTH_BITS(DEPTH_BITS)
  ) rx (
      .clk_i          (clk_i),
      .rst_i          (starting_i || reset_receiver_i),
      .link_control_i (arrived[8]),
      .link_data_i    (arrived[7:0]),
      .link_credit_o  (granted[1]),
      .link_credit_n_o(granted[0]),
      .valid_o        (offered),
      .ready_i        (ready_i),
      .abort_i        (abort_i)
  );

  (* probe = "tx.credits.g_lane[0].credits_q" *) wire [6:0] credits;
  (* probe = "tx.spend" *) wire spend;
  (* probe = "rx.fifo.valid_i" *) wire push;
  (* probe = "rx.room" *) wire room;
  (* probe = "rx.empty" *) wire empty;
  (* probe = "rx.running_q" *) wire running;

  reg [DEPTH_BITS:0] level_q;
  reg spent_q, restarted_q;

  always @(posedge clk_i) begin
    level_q <= starting_i || reset_receiver_i ? '0 :
        level_q + (push && room) - (offered && ready_i);
    spent_q <= !starting_i && (spent_q || level_q == 3);
    restarted_q <= !starting_i && (restarted_q || spent_q && reset_sender_i);
  end

  always @* begin
    // The FIFO is cut out. These are what weft_prove_fifo asserts of both kinds.
    assume (empty == (level_q == 0));
    assume (!offered || level_q != 0);
    assume (room || level_q > DEPTH);

    if (push) assert (room);
    if (running && push) assert (level_q < DEPTH);
    if (sender_up) assert (credits <= DEPTH);
    if (spend) assert (credits != 0);
    cover (restarted_q && sender_up && spend);
  end

  if (DELAY == 0) begin : g_lemmas
    (* probe = "tx.has_credit" *) wire has_credit;
    (* probe = "tx.resyncing" *) wire resyncing;
    (* probe = "rx.granting_q" *) wire granting;
    (* probe = "rx.g_lane[0].granted_q" *) wire [DEPTH_BITS-1:0] grants;
    (* probe = "rx.draining_q" *) wire draining;
    (* probe = "rx.open_q" *) wire open;
    (* probe = "rx.trailer" *) wire trailer;

    wire [DEPTH_BITS-1:0] steps;

    weft_proof_lfsr_steps #(DEPTH_BITS) first_grants (
        .value_i(grants),
        .steps_o(steps)
    );

    // Every credit is with the sender, on a wire, or spent on a flit that is not yet passed on.
    wire arriving = trailer || !arrived[8] || arrived[7:0] == weft_link_pkg::END;
    wire [7:0] out = (sender_up ? credits : 7'd0) + level_q + (returned == 2'b10) + arriving;

    (* lemma *) wire conserved = !running || out <= (granting && !resyncing ? steps : DEPTH);
    (* lemma *) wire counting = !(running && granting) || grants != 0;
    (* lemma *) wire has_some = !has_credit || sender_up && credits != 0;
    (* lemma *) wire one_state = !(sender_up && resyncing);
    (* lemma *) wire fresh = !draining || !sender_up || credits == 0 || returned == 2'b11;
    (* lemma *) wire closable = level_q + open <= DEPTH + 1;
  end
endmodule
