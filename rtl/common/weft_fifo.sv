// Independent FIFOs, one a lane, each of 2**DEPTH_BITS words with a flag, in one block RAM.
// A word pushed into an empty FIFO is at the head in the next cycle; one word a cycle each way.
// No output depends combinationally on an input.
module weft_fifo #(
    parameter integer LANES = 1,
    parameter integer WIDTH = 8,
    parameter integer DEPTH_BITS = 6  // 2 to 10
) (
    input wire clk_i,
    input wire rst_i,

    input  wire [      LANES-1:0] valid_i,
    input  wire [      LANES-1:0] flag_i,
    input  wire [LANES*WIDTH-1:0] data_i,
    output wire [      LANES-1:0] ready_o,

    output reg  [      LANES-1:0] valid_o,
    output wire [      LANES-1:0] flag_o,
    output wire [LANES*WIDTH-1:0] data_o,
    input  wire [      LANES-1:0] ready_i
);
  if (DEPTH_BITS < 2 || DEPTH_BITS > 10) begin : g_bad_depth
    $error("DEPTH_BITS must be 2 to 10");
  end

  localparam [9:0] TAPS = weft_lfsr_pkg::TAPS[10*(DEPTH_BITS-2)+:10];
  localparam [DEPTH_BITS-1:0] FIRST = weft_lfsr_pkg::FIRST[DEPTH_BITS-1:0];

  function automatic [DEPTH_BITS-1:0] after(input [DEPTH_BITS-1:0] address);
    after = DEPTH_BITS'(weft_lfsr_pkg::step(10'(address), TAPS));
  endfunction

  // The head is the word last fetched from memory, or one that found the memory empty.
  reg [LANES*WIDTH-1:0] fetched_q, bypass_q;
  reg [LANES-1:0] fetched_flag_q, bypass_flag_q, bypassed_q;
  reg [LANES-1:0] filling_q;  // tells a full memory from an empty one

  wire [LANES-1:0] same_address;
  wire [LANES-1:0] stored = ~same_address | filling_q;
  wire [LANES-1:0] advance = ready_i | ~valid_o;
  wire [LANES-1:0] fetch = advance & stored;
  wire [LANES-1:0] push = valid_i & ready_o;
  wire [LANES-1:0] store = push & (stored | ~advance);
  wire [LANES*WIDTH-1:0] bypassed;

  weft_spread #(
      .LANES(LANES),
      .WIDTH(WIDTH)
  ) spread (
      .bits_i(bypassed_q),
      .mask_o(bypassed)
  );

  assign ready_o = ~(same_address & filling_q);
  assign flag_o  = bypassed_q & bypass_flag_q | ~bypassed_q & fetched_flag_q;
  assign data_o  = bypassed & bypass_q | ~bypassed & fetched_q;

  always @(posedge clk_i) begin
    valid_o <= rst_i ? '0 : ~advance | stored | valid_i;
    filling_q <= rst_i ? '0 : (filling_q | store) & ~fetch;
    bypassed_q <= advance & ~stored | ~advance & bypassed_q;
  end

  for (genvar l = 0; l < LANES; l = l + 1) begin : g_lane
    // A memory whose two addresses are equal is empty or full, so it does not do both.
    (* no_rw_check *) reg [WIDTH:0] memory_q[0:2**DEPTH_BITS-1];
    reg [DEPTH_BITS-1:0] write_q, read_q;

    assign same_address[l] = write_q == read_q;

    always @(posedge clk_i) begin
      if (advance[l]) begin
        {bypass_flag_q[l], bypass_q[WIDTH*l+:WIDTH]} <= {flag_i[l], data_i[WIDTH*l+:WIDTH]};
      end
      // A bypassed word is written too, which keeps ready_i away from the memory's enable.
      if (push[l]) memory_q[write_q] <= {flag_i[l], data_i[WIDTH*l+:WIDTH]};
      if (store[l]) write_q <= after(write_q);
      if (fetch[l]) begin
        {fetched_flag_q[l], fetched_q[WIDTH*l+:WIDTH]} <= memory_q[read_q];
        read_q <= after(read_q);
      end
      if (rst_i) begin
        write_q <= FIRST;
        read_q  <= FIRST;
      end
    end
  end
endmodule
