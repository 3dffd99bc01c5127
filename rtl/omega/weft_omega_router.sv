// Reads each packet's route byte and decides where it goes: one packet a cycle, inputs in turn.
// An input is chosen while its route byte is still on the link, and routed in the next cycle.
// The outputs depend combinationally on the heads of the inputs and on free_i, usable_i and turns_i.
module weft_omega_router (
    input wire clk_i,
    input wire rst_i,

    input wire [ 7:0] unrouted_i,  // inputs between packets
    input wire [ 7:0] arriving_i,  // inputs with a byte on the link
    input wire [ 7:0] valid_i,     // the heads of the input FIFOs
    input wire [ 7:0] end_i,
    input wire [63:0] data_i,

    input wire [63:0] turns_i,   // for each input, the outputs that it may use
    input wire [ 7:0] usable_i,  // outputs that are up and enabled
    input wire [ 7:0] free_i,    // outputs that nothing holds or waits for

    // This cycle's decision. It takes the item at the head of the input.
    output reg  [7:0] routing_o,  // the input, one-hot
    output reg  [2:0] input_o,
    output wire       decided_o,
    output wire       routed_o,   // otherwise the packet is refused
    output wire [2:0] output_o,
    output wire [7:0] claimed_o,  // the output, one-hot, if it is free
    output wire [7:0] blocked_o   // a cycle later: the output, one-hot, if it was not
);
  reg [7:0] later_inputs_q, later_outputs_q;
  reg [7:0] options_q, chosen_q, after_chosen_q;
  reg waits_q;

  wire [7:0] candidates = unrouted_i & ~routing_o & (valid_i | arriving_i);
  wire [7:0] next_input, after_next_input;
  wire [2:0] next_index;

  weft_round_robin pick_input (
      .request_i(candidates),
      .later_i  (later_inputs_q),
      .grant_o  (next_input),
      .index_o  (next_index),
      .later_o  (after_next_input)
  );

  // An end item in place of a route byte is a packet whose route ran out.
  wire has_route = |(routing_o & valid_i & ~end_i);
  wire [7:0] options = data_i[8*input_o+:8] & turns_i[8*input_o+:8] & usable_i & {8{has_route}};
  wire [7:0] free_options = options & free_i;
  wire [7:0] fallback, after_claimed, after_fallback;
  wire [2:0] claimed_index, fallback_index;

  weft_round_robin pick_free (
      .request_i(free_options),
      .later_i  (later_outputs_q),
      .grant_o  (claimed_o),
      .index_o  (claimed_index),
      .later_o  (after_claimed)
  );
  weft_round_robin pick_busy (
      .request_i(options),
      .later_i  (later_outputs_q),
      .grant_o  (fallback),
      .index_o  (fallback_index),
      .later_o  (after_fallback)
  );

  assign decided_o = |(routing_o & valid_i);
  assign routed_o  = |options;
  assign output_o  = |free_options ? claimed_index : fallback_index;
  assign blocked_o = waits_q ? chosen_q : '0;

  always @(posedge clk_i) begin
    routing_o <= next_input;
    input_o   <= next_index;
    if (|candidates) later_inputs_q <= after_next_input;

    options_q <= options;
    waits_q <= free_options == 0;
    chosen_q <= |free_options ? claimed_o : fallback;
    after_chosen_q <= |free_options ? after_claimed : after_fallback;
    // Only a real choice moves the position, or fixed routes would bias the adaptive ones.
    if (|(options_q & ~chosen_q)) later_outputs_q <= after_chosen_q;

    if (rst_i) begin
      routing_o <= '0;
      later_inputs_q <= '0;
      later_outputs_q <= '0;
    end
  end
endmodule
