// A FIFO of 2**DEPTH_BITS - 1 words that maps to one block RAM.
// A word pushed into an empty FIFO is at the head in the next cycle; one word a cycle each way.
// No output depends combinationally on an input.
module weft_fifo #(
    parameter integer WIDTH = 8,
    parameter integer DEPTH_BITS = 6  // 2 to 10
) (
    input wire clk_i,
    input wire rst_i,

    input  wire             valid_i,
    input  wire [WIDTH-1:0] data_i,
    output wire             ready_o,

    output wire             valid_o,
    output wire [WIDTH-1:0] data_o,
    input  wire             ready_i
);
  // A word read while it is being written is never used: the bypass stands in for it.
  (* no_rw_check *) reg [WIDTH-1:0] memory_q[0:2**DEPTH_BITS-1];
  reg [WIDTH-1:0] fetched_q, bypass_q;
  reg valid_q, bypassed_q;

  wire [DEPTH_BITS-1:0] write_address, write_next, read_address;
  wire stored = read_address != write_address;  // words behind the head
  wire push = valid_i && ready_o;
  wire advance = ready_i || !valid_q;

  assign ready_o = write_next != read_address;
  assign valid_o = valid_q;
  assign data_o  = bypassed_q ? bypass_q : fetched_q;

  /* verilator lint_off PINCONNECTEMPTY */  // the pointers need no wrap flag
  weft_lfsr_counter #(
      .WIDTH(DEPTH_BITS)
  ) write_pointer (
      .clk_i  (clk_i),
      .rst_i  (rst_i),
      .step_i (push),
      .value_o(write_address),
      .next_o (write_next),
      .last_o ()
  );
  weft_lfsr_counter #(
      .WIDTH(DEPTH_BITS)
  ) read_pointer (
      .clk_i  (clk_i),
      .rst_i  (rst_i),
      .step_i (advance && (stored || valid_i)),
      .value_o(read_address),
      .next_o (),
      .last_o ()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  always @(posedge clk_i) begin
    if (advance) begin
      fetched_q <= memory_q[read_address];
      bypass_q <= data_i;
      bypassed_q <= !stored;
      valid_q <= stored || valid_i;
    end
    // The word at the write address is always spare, so it needs no write enable.
    memory_q[write_address] <= data_i;
    if (rst_i) valid_q <= 1'b0;
  end
endmodule
