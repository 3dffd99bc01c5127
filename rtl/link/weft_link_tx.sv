// The sending end of a link: frames packets, adds their CRC and spends credits.
// An item accepted in one cycle is on the wires in the next. A byte takes a cycle; an end takes
// three. ready_o depends combinationally on drop_i alone, and the wires are registers.
module weft_link_tx #(
    parameter integer CREDIT_BITS = 6  // 5 or more; credits past 2**CREDIT_BITS - 1 go unused
) (
    input wire clk_i,
    input wire rst_i,

    // A packet is its bytes, then an item with end_i, whose data_i[0] marks the packet as bad.
    // end_i without valid_i promises that item within two cycles, and starts the trailer early.
    input  wire       valid_i,
    input  wire       end_i,
    input  wire [7:0] data_i,
    output wire       ready_o,
    input  wire       drop_i,   // throw away what is offered, and the rest of its packet

    output reg        link_control_o,
    output reg  [7:0] link_data_o,
    input  wire [1:0] link_credit_i,

    output wire up_o,
    output wire has_credit_o,
    output wire has_16_credits_o,
    output wire lost_o,            // the credit wires are taking the link down
    output wire dropped_o,         // the end of a packet is being thrown away
    output wire idle_o
);
  if (CREDIT_BITS < 5) begin : g_bad_credit_bits
    $error("CREDIT_BITS must be at least 5");
  end

  reg resyncing_q, up_q;  // neither: answered, and waiting for the receiver to come up
  reg [CREDIT_BITS-1:0] credits_q;
  reg has_credit_q;
  reg open_q;  // part of a packet is sent, and its end item is still to come
  reg dropping_q;
  reg crc_high_q, crc_low_q;  // the trailer byte that goes out next
  reg bad_q;
  reg body_q;  // the wires carry a byte that the CRC covers
  reg [15:0] crc_q;

  wire trailer = crc_high_q || crc_low_q;
  wire drop = drop_i || dropping_q;
  wire may_send = has_credit_q && !trailer && !drop;
  wire send_byte = may_send && valid_i && !end_i;
  wire send_end = may_send && end_i;
  wire spend = send_byte || send_end;
  wire end_item = valid_i && end_i;

  wire receiver_up = link_credit_i == weft_link_pkg::NONE || link_credit_i == weft_link_pkg::CREDIT;
  wire granted = link_credit_i == weft_link_pkg::CREDIT && !(&credits_q);
  // Only a resynchronisation can close a packet that is dropped half sent.
  wire restart = lost_o || (drop_i && open_q);

  assign ready_o = drop || (trailer ? open_q : has_credit_q);
  assign up_o = up_q;
  assign has_credit_o = has_credit_q;
  assign has_16_credits_o = |credits_q[CREDIT_BITS-1:4];
  assign lost_o = up_q && !receiver_up;
  assign dropped_o = drop && end_item;
  assign idle_o = link_control_o && !trailer && (resyncing_q ? link_data_o[0] : up_q && !link_data_o[0]);

  always @(posedge clk_i) begin
    if (resyncing_q) resyncing_q <= link_credit_i != weft_link_pkg::SYNCED;
    else resyncing_q <= restart || link_credit_i == weft_link_pkg::DOWN;
    up_q <= !resyncing_q && receiver_up && !restart;

    credits_q <= credits_q + {{CREDIT_BITS - 1{spend && !granted}}, spend != granted};
    has_credit_q <= granted || (credits_q >> 1) != 0 || (credits_q[0] && !spend);
    if (!up_q) credits_q <= '0;
    if (!up_q || restart || rst_i) has_credit_q <= 1'b0;

    crc_high_q <= send_end;
    crc_low_q <= crc_high_q;
    if (end_item && !crc_high_q || end_item && open_q) bad_q <= data_i[0];

    // A packet cut short on the link is dropped to its end. So is one whose promised end is late.
    if (end_item && ready_o) begin
      open_q <= 1'b0;
      dropping_q <= 1'b0;
    end else if (open_q ? !up_q || drop_i || crc_low_q : drop_i && valid_i) begin
      open_q <= 1'b0;
      dropping_q <= 1'b1;
    end else if (spend) begin
      open_q <= 1'b1;
    end

    if (rst_i) begin
      resyncing_q <= 1'b1;
      up_q <= 1'b0;
      open_q <= 1'b0;
      dropping_q <= 1'b0;
    end
  end

  // The CRC runs a cycle behind the data, in the time that END takes. A bad packet is marked by
  // inverting its last byte, so that later links can tell it from an error of their own.
  wire mark = crc_low_q && (open_q ? !end_item || data_i[0] : bad_q);

  always @(posedge clk_i) begin
    body_q <= send_byte;
    if (crc_low_q || !up_q) crc_q <= weft_crc_pkg::CRC16_INITIAL;
    else if (body_q || crc_high_q) crc_q <= weft_crc_pkg::crc16(crc_q, body_q ? link_data_o : crc_q[15:8]);

    link_control_o <= !(send_byte || trailer) || resyncing_q;
    if (resyncing_q) link_data_o <= weft_link_pkg::RESYNC;
    else if (trailer) link_data_o <= crc_q[15:8] ^ {8{mark}};
    else if (send_byte) link_data_o <= data_i;
    else link_data_o <= send_end ? weft_link_pkg::END : weft_link_pkg::IDLE;
  end
endmodule
