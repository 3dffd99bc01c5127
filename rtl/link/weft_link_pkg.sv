// What travels on a link's wires.
package weft_link_pkg;
  // Symbols: the data wires while the control wire is high. Any two differ in at least four bits.
  localparam [7:0] IDLE = 8'h00;
  localparam [7:0] END = 8'h3c;  // the two CRC bytes follow at once
  localparam [7:0] RESYNC = 8'hc3;

  // The credit wires. One flipped bit cannot turn NONE into CREDIT, or CREDIT into NONE.
  localparam [1:0] DOWN = 2'b00;  // the receiver wants RESYNC, or is not there
  localparam [1:0] NONE = 2'b01;
  localparam [1:0] CREDIT = 2'b10;  // room for one more byte or END
  localparam [1:0] SYNCED = 2'b11;  // answers RESYNC; invalid at any other time
endpackage
