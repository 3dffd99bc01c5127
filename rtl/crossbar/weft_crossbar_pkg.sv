// The matrix switch's route bytes and service registers. docs/crossbar.md describes them.
package weft_crossbar_pkg;
  // A route byte is a port number, perhaps with HOLD, or one of the two commands.
  localparam [7:0] HOLD = 8'h80;
  localparam [7:0] BROADCAST = 8'h40;  // eight bytes follow: a bit for each port
  localparam [7:0] RELEASE = 8'h41;

  // The matrix carries link symbols, with two additions. In a trailer it carries IDLE, then MARK or
  // IDLE, for the output to add its CRC to. And any symbol with this bit releases the circuit.
  localparam [7:0] RELEASING = 8'h80;

  localparam [9:0] IDENTITY = 10'h000;
  localparam [9:0] PORT_COUNT = 10'h001;
  localparam [9:0] RESTART = 10'h002;
  localparam [9:0] TIMEOUT = 10'h005;

  // A bit for each port: four words each, from VECTORS + 4 * its number.
  localparam [9:0] VECTORS = 10'h040;
  localparam [3:0] DISABLED = 4'd0;
  localparam [3:0] FORCE_RELEASE = 4'd1;
  localparam [3:0] INPUT_UP = 4'd2;
  localparam [3:0] OUTPUT_UP = 4'd3;
  localparam [3:0] OUTPUT_BUSY = 4'd4;
  localparam [3:0] OUTPUT_STALLED = 4'd5;
  localparam [3:0] CRC_ERRORS = 4'd6;
  localparam [3:0] FRAMING_ERRORS = 4'd7;
  localparam [3:0] DROPPED = 4'd8;
  localparam [3:0] TIMED_OUT = 4'd9;
  localparam [3:0] LINK_LOST = 4'd10;

  localparam [9:0] COUNTERS = 10'h100;  // 64 each: calls, refusals, link errors

  localparam [15:0] SWITCH_IDENTITY = 16'hc501;  // a circuit switch, register map 1
endpackage
