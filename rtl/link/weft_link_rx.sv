// The receiving end of a link: checks framing and CRC, buffers, and grants credits.
// A byte on the wires is at the output in the next cycle; a packet's end item follows its last CRC
// byte likewise. The error outputs depend combinationally on the wires; no other output does.
module weft_link_rx #(
    parameter integer DEPTH_BITS = 6  // holds 2**DEPTH_BITS - 1 items; 5 or more behind an element
) (
    input wire clk_i,
    input wire rst_i,

    input  wire       link_control_i,
    input  wire [7:0] link_data_i,
    output reg  [1:0] link_credit_o,

    // A packet is its bytes, then an item with end_o, whose data_o[0] marks the packet as bad.
    // end_o without valid_o promises that item within two cycles.
    output wire       valid_o,
    output wire       end_o,
    output wire [7:0] data_o,
    input  wire       ready_i,

    output wire starved_o,        // waiting on the link for the rest of a packet
    input  wire abort_i,          // close that packet as bad, and resynchronise
    output wire up_o,
    output wire crc_error_o,
    output wire framing_error_o,  // an unknown or misplaced symbol, no credit, or too long
    output wire idle_o
);
  // With none of these the link is down. It drains before it grants, so that it can always grant
  // its whole depth.
  reg answering_q, draining_q, running_q;
  reg granting_q;  // still owes some of its first credits
  reg open_q;  // the FIFO has had part of a packet, but not its end item
  reg crc_high_q, crc_low_q;  // the trailer byte that is due
  reg [15:0] crc_q;

  wire is_byte = !link_control_i;
  wire is_idle = link_control_i && link_data_i == weft_link_pkg::IDLE;
  wire is_end = link_control_i && link_data_i == weft_link_pkg::END;
  wire is_resync = link_control_i && link_data_i == weft_link_pkg::RESYNC;

  wire trailer = crc_high_q || crc_low_q;
  wire [7:0] difference = crc_q[15:8] ^ link_data_i;
  wire crc_matches = difference == 8'h00;
  wire marked = difference == 8'hff && crc_low_q;  // an earlier link has taken the blame

  wire room, longest, granted_all, head_is_end;
  wire push_end = running_q ? crc_low_q : open_q;
  wire push = push_end || (running_q && is_byte && !crc_high_q);
  wire bad = !(running_q && is_byte && crc_matches);
  wire pop = valid_o && ready_i;

  wire misplaced = running_q ? (trailer ? !is_byte : !(is_byte || is_idle || is_end)) : !is_idle;
  wire overrun = running_q && push && (!room || longest);
  wire fail = crc_error_o || framing_error_o || abort_i;

  assign crc_error_o = running_q && trailer && is_byte && !crc_matches && !marked;
  assign framing_error_o = up_o && !is_resync && (misplaced || overrun);
  assign up_o = draining_q || running_q;
  assign end_o = valid_o ? head_is_end : trailer;
  assign starved_o = open_q && !valid_o;
  assign idle_o = !(valid_o || open_q || answering_q || draining_q || link_credit_o[1]) &&
      (running_q ? !granting_q : !link_credit_o[0]);

  weft_fifo #(
      .WIDTH(9),
      .DEPTH_BITS(DEPTH_BITS)
  ) fifo (
      .clk_i  (clk_i),
      .rst_i  (rst_i),
      .valid_i(push),
      .data_i ({push_end, link_data_i[7:1], push_end ? bad || longest : link_data_i[0]}),
      .ready_o(room),
      .valid_o(valid_o),
      .data_o ({head_is_end, data_o}),
      .ready_i(ready_i)
  );

  /* verilator lint_off PINCONNECTEMPTY */  // these only count to their last value
  // 1,022 items are 1,024 bytes on the wires. A stuck control wire would never end a packet.
  weft_lfsr_counter #(
      .WIDTH(10)
  ) length (
      .clk_i  (clk_i),
      .rst_i  (!running_q || crc_low_q),
      .step_i (push),
      .value_o(),
      .next_o (),
      .last_o (longest)
  );
  weft_lfsr_counter #(
      .WIDTH(DEPTH_BITS)
  ) first_credits (
      .clk_i  (clk_i),
      .rst_i  (!running_q),
      .step_i (granting_q && !pop),
      .value_o(),
      .next_o (),
      .last_o (granted_all)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  always @(posedge clk_i) begin
    answering_q <= is_resync;
    draining_q <= is_idle && !abort_i && (answering_q || draining_q && (valid_o || open_q));
    running_q <= !is_resync && !fail && (running_q || draining_q && !valid_o && !open_q);
    granting_q <= !running_q || granting_q && !(granted_all && !pop);

    if (running_q) link_credit_o <= pop || granting_q ? weft_link_pkg::CREDIT : weft_link_pkg::NONE;
    else if (draining_q) link_credit_o <= weft_link_pkg::NONE;
    else link_credit_o <= answering_q ? weft_link_pkg::SYNCED : weft_link_pkg::DOWN;

    crc_high_q <= running_q && is_end && !trailer;
    crc_low_q <= crc_high_q;
    if (push && room) open_q <= !push_end;
    else if (running_q && is_end) open_q <= 1'b1;

    if (crc_low_q || !running_q) crc_q <= weft_crc_pkg::CRC16_INITIAL;
    else if (is_byte) crc_q <= weft_crc_pkg::crc16(crc_q, link_data_i);

    if (rst_i) begin
      answering_q <= 1'b0;
      draining_q <= 1'b0;
      running_q <= 1'b0;
      open_q <= 1'b0;
    end
  end
endmodule
