// The sending side of the protocol: a record for each stream, and how each event changes it.
// A stream runs one request at a time, and goes back to its oldest unanswered packet to resend.
// A record is loaded, is at the outputs from the next cycle, and then takes at most one event.
module weft_dma_streams #(
    parameter integer PEER_BITS = 6
) (
    input wire               clk_i,
    input wire               rst_i,
    input wire [PEER_BITS:0] sweep_i,  // takes every value during a reset
    input wire               tick_i,
    input wire [        7:0] tries_i,
    input wire               congested_i,  // a live peer's answer may be held up for any time

    input wire new_route_i,
    input wire [PEER_BITS-1:0] route_peer_i,
    input wire routed_i,  // the peer's new route is not empty

    input  wire               load_i,
    input  wire [PEER_BITS:0] stream_i,  // the channel, then the peer
    output reg  [PEER_BITS:0] stream_o,

    output wire        busy_o,       // has requests
    output wire [ 5:0] head_o,
    output wire [ 5:0] tail_o,
    output reg         routed_o,
    output wire        open_o,
    output wire [ 2:0] epoch_o,
    output wire [ 1:0] go_backs_o,      // counts resends, so that one loss causes one
    output wire [10:0] number_o,     // of the next packet
    output wire [14:0] done_o,       // packets of the head request that are finished
    output wire [ 2:0] in_flight_o,
    output wire        all_sent_o,
    output wire        held_o,       // refused, and not yet invited back
    output wire [ 3:0] outcome_o,    // what has gone wrong so far, or OK
    output wire        expired_o,

    input wire       append_i,
    input wire       chained_i,
    input wire [5:0] slot_i,

    input wire       finish_i,
    input wire [5:0] next_i,
    input wire [3:0] carried_i, // the outcome that the next entry starts with

    input wire sent_i,
    input wire last_i,
    input wire needs_ack_i,  // the head request's operation is
    input wire get_i,
    input wire probed_i,        // an OPEN or a probe was sent
    input wire placed_i,        // a get's data went to memory
    input wire failed_i,        // with sent_i or placed_i: local memory gave an error

    input  wire        ack_i,
    input  wire        opened_i,
    input  wire [ 2:0] epoch_i,
    input  wire [ 1:0] go_backs_i,
    input  wire [10:0] number_i,
    input  wire [ 3:0] ack_code_i,
    output wire        due_o,       // data with this epoch and number is the next that a get wants
    output reg         resent_o
);
  localparam [3:0] OK = weft_adapter_pkg::OK;

  (* no_rw_check *) reg [29:0] lists_q[0:2**(PEER_BITS+1)-1];
  (* no_rw_check *) reg [37:0] progress_q[0:2**(PEER_BITS+1)-1];
  reg routed_q[0:2**PEER_BITS-1];
  reg [29:0] list_q;
  reg [37:0] step_q;
  reg [5:0] now_q;

  wire [10:0] oldest;
  wire [7:0] tries;
  wire [5:0] stamp;

  assign {busy_o, head_o, tail_o, open_o, epoch_o, go_backs_o, oldest} = list_q;
  assign {done_o, in_flight_o, all_sent_o, held_o, outcome_o, tries, stamp} = step_q;

  wire awaiting = in_flight_o != 0 || held_o;
  wire current = awaiting && epoch_i == epoch_o && outcome_o == OK;
  wire [10:0] ahead = number_i - oldest;
  wire [5:2] age = 4'((now_q - stamp) >> 2);

  assign number_o = oldest + 11'(in_flight_o);
  assign due_o = current && open_o && get_i && ahead == 0;
  // Four ticks, then eight, then sixteen.
  assign expired_o = awaiting &&
      (age[5:4] != 0 || !held_o && tries[7:1] == 0 && (age[3] || age[2] && !tries[0]));

  always @(posedge clk_i) begin : update
    reg current_ack, in_window, accepted, refused, lost, goes_back, opens, fails, tried, heard;
    reg [2:0] finished, in_flight;
    reg [3:0] outcome;

    if (tick_i) now_q <= now_q + 1'b1;
    if (new_route_i) routed_q[route_peer_i] <= routed_i;
    if (load_i) begin
      routed_o <= routed_q[stream_i[PEER_BITS-1:0]];
      stream_o <= stream_i;
      list_q   <= lists_q[stream_i];
      step_q   <= progress_q[stream_i];
    end

    resent_o <= 1'b0;
    if (rst_i || append_i || finish_i || sent_i || probed_i || placed_i || ack_i) begin
      current_ack = ack_i && current;
      opens = current_ack && opened_i && !open_o;
      in_window = current_ack && !opened_i && ahead[10:3] == 0 && ahead[2:0] <= in_flight_o;
      fails = in_window && ack_code_i != OK && ack_code_i < weft_dma_pkg::DRAINED;
      accepted = in_window && open_o && ack_code_i == OK;
      refused = in_window && open_o && go_backs_i == go_backs_o && ack_code_i == weft_dma_pkg::NAK_FULL;
      lost = in_window && open_o && go_backs_i == go_backs_o &&
          (ack_code_i == weft_dma_pkg::NAK || ack_code_i == weft_dma_pkg::DRAINED && ahead[2:0] != 0);
      goes_back = refused || lost;

      // Only its data finishes a get's packet.
      finished = (accepted || goes_back) && !get_i ? ahead[2:0] : 3'(placed_i && !failed_i);
      heard = opens || accepted || refused || finished != 0;
      // The first two probes always count, because they also lengthen the time-out.
      tried = probed_i && awaiting && (!congested_i || tries[7:1] == 0) || lost && !heard;

      in_flight = in_flight_o - finished + 3'(sent_i && needs_ack_i || probed_i && !awaiting);
      if (goes_back || opens) in_flight = '0;

      // A chain that was never finished may have left its failure here.
      outcome = append_i && !busy_o && !chained_i ? OK : outcome_o;
      if (fails) outcome = ack_code_i;
      if (tried && tries >= tries_i) outcome = weft_adapter_pkg::UNREACHABLE;
      if (failed_i) outcome = weft_adapter_pkg::LOCAL_FAULT;

      // A request that ends with packets unanswered leaves the far end's count unknown.
      lists_q[rst_i?sweep_i : stream_o] <= rst_i ?
          '0 : {append_i || busy_o && !(finish_i && head_o == tail_o),
                finish_i ? next_i : busy_o ? head_o : slot_i, append_i ? slot_i : tail_o,
                opens || open_o && !(finish_i && awaiting), epoch_o + 3'(finish_i && awaiting),
                go_backs_o + 2'(goes_back), opens ? number_i : oldest + 11'(finished)};
      progress_q[rst_i?sweep_i : stream_o] <= rst_i || finish_i ?
          {20'd0, rst_i ? OK : carried_i, 14'd0} :
          {done_o + 15'(3'(finished | 3'(sent_i && !needs_ack_i))), in_flight,
           sent_i ? last_i : all_sent_o && !goes_back, refused || held_o && !accepted && !lost,
           outcome, heard ? 8'd0 : tries + 8'(tried), heard || sent_i || probed_i ? now_q : stamp};
      resent_o <= lost;
    end
    if (rst_i) now_q <= '0;
  end
endmodule
