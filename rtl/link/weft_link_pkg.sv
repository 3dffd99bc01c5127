// What travels on a link's wires.
//
// Forward, the data wires carry a byte, or a symbol while the control wire is high.
// Back, the two credit wires are opposites while the link is up, so one flipped bit shows:
//   credit credit_n
//     1      0       room for one more byte or END
//     0      1       no credit this cycle
//     0      0       down: the receiver wants RESYNC, or is not there
//     1      1       answers RESYNC; invalid at any other time
package weft_link_pkg;
  // Any two symbols differ in at least four bits.
  localparam [7:0] IDLE = 8'h00;
  localparam [7:0] END = 8'h0f;  // the two CRC bytes follow at once
  localparam [7:0] RESYNC = 8'hf0;

  // Inverted in a bad packet's last byte, so that later links can tell it from their own errors.
  localparam [7:0] MARK = 8'h0f;
endpackage
