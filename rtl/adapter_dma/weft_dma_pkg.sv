// What adapters say to each other. After its route, a packet is an 8-byte header; for an operation,
// an address and a key; any payload; and the CRC-32 of all those. Numbers go low byte first.
package weft_dma_pkg;
  localparam [9:0] MOST_BYTES = 10'd512;  // of payload in a packet

  // Kinds 1 to 6 are weft_adapter_pkg's operations.
  localparam [3:0] OPEN = 4'd8;  // starts an epoch, and asks for the next sequence number
  localparam [3:0] PROBE = 4'd9;  // asks whether everything before it arrived
  localparam [3:0] GET_PROBE = 4'd10;  // the same, but answered behind the gets' data
  localparam [3:0] ACK = 4'd12;  // carries an outcome where `remaining` would be
  localparam [3:0] OPENED = 4'd13;
  localparam [3:0] DATA = 4'd14;  // answers a get

  // Outcomes that software never sees.
  localparam [3:0] DRAINED = 4'd13;  // all data from before this sequence number has been sent
  localparam [3:0] NAK = 4'd14;  // resend from this sequence number
  localparam [3:0] NAK_FULL = 4'd15;  // likewise, once invited by an OK

  // A broadcast has the low bits of its ID for round and epoch, and `more` after its first packet.
  function automatic [63:0] header(input [23:0] remaining, input [10:0] number, input [1:0] go_backs,
                                   input [2:0] epoch, input more, input channel, input [3:0] kind,
                                   input [8:0] source, input [8:0] destination);
    header = {remaining, number, go_backs, epoch, more, channel, kind, source, destination};
  endfunction

  function automatic beyond_a_packet(input [23:0] remaining);
    beyond_a_packet = remaining[23:10] != 0 || remaining[9] && remaining[8:0] != 0;
  endfunction
endpackage
