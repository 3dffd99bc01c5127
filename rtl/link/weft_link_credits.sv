// The senders' side of the credit wires of LANES independent links: counts credits, and brings a
// link back up after an error or a reset at either end. Outputs depend on registered state only.
module weft_link_credits #(
    parameter integer LANES = 1,
    parameter integer CREDIT_BITS = 6,  // credits past 2**CREDIT_BITS go unused
    parameter integer THRESHOLD_BIT = 4  // 2**THRESHOLD_BIT credits are plenty
) (
    input wire clk_i,
    input wire rst_i,

    input wire [LANES-1:0] link_credit_i,
    input wire [LANES-1:0] link_credit_n_i,

    input wire [LANES-1:0] spend_i,
    input wire [LANES-1:0] restart_i,

    // A link that is neither resynchronising nor up has been answered, and awaits its receiver.
    output reg  [LANES-1:0] resyncing_o,   // the sender must send RESYNC
    output reg  [LANES-1:0] up_o,
    output reg  [LANES-1:0] has_credit_o,
    output wire [LANES-1:0] at_threshold_o,
    output reg  [LANES-1:0] lost_o         // the credit wires took the link down
);
  if (CREDIT_BITS <= THRESHOLD_BIT) begin : g_bad_credit_bits
    `ifdef __ICARUS__ initial `endif $error("CREDIT_BITS must be above PLENTY_BIT");
  end

  wire [LANES-1:0] has_two_credits;

  for (genvar l = 0; l < LANES; l = l + 1) begin : g_lane
    reg [CREDIT_BITS:0] credits_q;

    assign has_two_credits[l] = credits_q >> 1 != 0;
    assign at_threshold_o[l] = credits_q >> THRESHOLD_BIT != 0;

    always @(posedge clk_i) begin
      if (!up_o[l]) begin
        credits_q <= '0;
      end else if (spend_i[l] != (link_credit_i[l] && !credits_q[CREDIT_BITS])) begin
        credits_q <= credits_q + {{CREDIT_BITS{spend_i[l]}}, 1'b1};
      end
    end
  end

  always @(posedge clk_i) begin : synchronise
    reg [LANES-1:0] receiver_up, resync_ack, restart;

    // A long link can hold many stale answers, and each one takes the link down again. They die out
    // because only an answer ends a RESYNC. A long stale answer then draws a RESYNC of one cycle, and
    // a stale answer of one cycle draws a RESYNC that lasts until the next answer, so the two merge.
    resync_ack = link_credit_i & link_credit_n_i;
    receiver_up = link_credit_i ^ link_credit_n_i;
    restart = up_o & (~receiver_up | restart_i);
    // A receiver shows "none" before its first credit. If that was missed, credits may have been.
    resyncing_o <= resyncing_o & ~resync_ack | restart | ~up_o & ~link_credit_n_i;
    up_o <= up_o & ~restart | ~up_o & ~resyncing_o & ~link_credit_i & link_credit_n_i;
    has_credit_o <= up_o & ~restart & (link_credit_i | has_two_credits | has_credit_o & ~spend_i);
    lost_o <= up_o & ~receiver_up;

    if (rst_i) begin
      resyncing_o <= '1;
      up_o <= '0;
      has_credit_o <= '0;
    end
  end
endmodule
