// The rules of a link between routers, judged from its wires alone. A harness assumes each rule of
// the end that it leaves free, and asserts it of the end that it is proving.
module weft_proof_flit_link #(
    parameter integer VCS   = 2,
    parameter integer DEPTH = 3,

    localparam integer VC_WIDTH = VCS > 1 ? $clog2(VCS) : 1,
    localparam integer COUNT_WIDTH = $clog2(DEPTH + 1)
) (
    input wire                clk_i,
    input wire                rst_i,
    input wire                valid_i,
    input wire [VC_WIDTH-1:0] vc_i,
    input wire                head_i,
    input wire                tail_i,
    input wire [     VCS-1:0] credit_i,

    output wire paid_o,    // the sender's rule: a flit goes only against a credit
    output wire framed_o,  // the sender's rule: a channel has a head just when no packet is open
    output wire earned_o,  // the receiver's rule: a credit is for a flit that was sent before

    output reg [VCS*COUNT_WIDTH-1:0] owed_o,  // for each channel, flits whose credits are not back
    output reg [            VCS-1:0] open_o   // a head has passed, and its tail has not
);
  wire [VCS-1:0] flit = valid_i ? VCS'(1) << vc_i : '0;
  wire [VCS-1:0] has_room, is_owed;

  assign paid_o   = !valid_i || (flit & has_room) != '0;
  assign framed_o = !valid_i || (flit & (head_i ? ~open_o : open_o)) != '0;
  assign earned_o = (credit_i & ~is_owed) == '0;

  for (genvar v = 0; v < VCS; v = v + 1) begin : g_vc
    wire [COUNT_WIDTH-1:0] owed = owed_o[v*COUNT_WIDTH+:COUNT_WIDTH];

    assign has_room[v] = owed < DEPTH;
    assign is_owed[v]  = owed != 0;

    always @(posedge clk_i) begin
      owed_o[v*COUNT_WIDTH+:COUNT_WIDTH] <= rst_i ? '0 : owed + flit[v] - credit_i[v];
      if (rst_i) open_o[v] <= 1'b0;
      else if (flit[v]) open_o[v] <= !tail_i;
    end
  end
endmodule
