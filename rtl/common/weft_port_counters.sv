// Three 16-bit wrapping counters for each input, in one block RAM with one adder:
// packets routed, packets refused, and link errors.
// Packets come first, then errors, then reads. Errors on one input that come before the last is
// counted count as one. No output depends combinationally on an input.
module weft_port_counters #(
    parameter integer PORTS = 8
) (
    input wire                     clk_i,
    input wire                     rst_i,
    input wire [$clog2(PORTS)+1:0] clear_address_i, // must take every value during rst_i

    input wire                     packet_i,       // not for one input in consecutive cycles
    input wire                     refused_i,
    input wire [$clog2(PORTS)-1:0] packet_port_i,
    input wire [        PORTS-1:0] errors_i,

    input  wire                     read_i,     // hold until ready_o
    input  wire [$clog2(PORTS)+1:0] address_i,  // {kind, input}
    output reg                      ready_o,
    output reg  [             15:0] count_o,

    output wire idle_o
);
  localparam integer BITS = $clog2(PORTS);
  localparam [1:0] ERRORS = 2'd2;

  // A word is never fetched for use while it is being written back.
  (* no_rw_check *) reg [15:0] counts_q[0:4*2**BITS-1];
  reg [2**BITS-1:0] pending_q;  // errors not yet counted
  reg [BITS-1:0] scan_q;
  reg packet_q, adding_q;
  reg [BITS:0] packet_address_q;
  reg [BITS+1:0] address_q;

  wire scanning = |pending_q && !packet_q;
  wire error = scanning && pending_q[scan_q];
  wire [BITS+1:0]
      address = packet_q ? {1'b0, packet_address_q} : scanning ? {ERRORS, scan_q} : address_i;

  assign idle_o = !packet_q && !adding_q && pending_q == 0;

  always @(posedge clk_i) begin
    packet_q <= packet_i;
    packet_address_q <= {refused_i, packet_port_i};
    pending_q <= pending_q & ~((2 ** BITS)'(scanning) << scan_q) | (2 ** BITS)'(errors_i);
    if (scanning) scan_q <= scan_q + 1'b1;

    if (packet_q || scanning || read_i) count_o <= counts_q[address];
    adding_q  <= packet_q || error;
    ready_o   <= read_i && !ready_o && !packet_q && !scanning && !adding_q;
    address_q <= rst_i ? clear_address_i : address;
    if (adding_q || rst_i) counts_q[address_q] <= rst_i ? '0 : count_o + 1'b1;

    if (rst_i) begin
      pending_q <= '0;
      scan_q <= '0;
      adding_q <= 1'b0;
    end
  end
endmodule
