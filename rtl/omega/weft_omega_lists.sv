// A first-in first-out list of chunks for each pair of an input and an output.
// A list is named by its output and its offset, the input's number less the output's.
// Each cycle can append a chunk from the input whose turn it is, and remove one for the output
// whose turn it is. Turns count down.
module weft_omega_lists (
    input wire clk_i,
    input wire rst_i,
    input wire run_i,  // time stands still while this is low

    // Memory has no reset, so these must visit every address during rst_i.
    input wire [5:0] clear_address_i,

    // Which offsets hold chunks, for the outputs whose turn is now, next, and after that.
    output wire [7:0] filled_now_o,
    output wire [7:0] filled_next_o,
    output wire [7:0] filled_after_next_o,

    // An append is announced over three cycles. An entry is a chunk number and two flags.
    input wire [5:0] append_list_i,   // two cycles before: {output, offset}
    input wire       append_soon_i,   // one cycle before
    input wire [7:0] append_chunk_i,  // one cycle before
    input wire       append_i,
    input wire [9:0] append_entry_i,

    input  wire [5:0] remove_list_i,    // one cycle before, when it must already be filled
    input  wire [7:0] remove_offset_i,  // one-hot
    input  wire       remove_i,
    output wire [9:0] head_o            // of that list
);
  // Row r is for the output whose turn comes in r cycles, so the table rotates past fixed taps.
  // The appending input is r above that output: its bits are the diagonal.
  localparam [63:0] DIAGONAL = 64'h8040_2010_0804_0201;
  reg [63:0] filled_q;

  // No word is read for use in the cycle that writes it: see `overtaken`.
  (* no_rw_check *) reg [9:0] first_q[0:63];  // the entry that a list was started with
  (* no_rw_check *) reg [10:0] cursor_q[0:63];  // the entry reached since, or a flag for none
  (* no_rw_check *) reg [7:0] tail_q[0:63];
  (* no_rw_check *) reg [9:0] next_q[0:255];  // the entry that follows a chunk

  reg [5:0] append_soon_list_q, append_list_q;
  reg [7:0] append_offset_q;  // one-hot
  reg [7:0] old_tail_early_q, old_tail_q;

  reg [17:0] remove_lists_q;  // in the cycle of a removal, and the two after it
  reg [1:0] removed_q, emptied_q;
  reg [9:0] list_first_q, following_q;
  reg [10:0] list_cursor_q;
  reg [7:0] list_tail_q, removed_chunk_q;

  wire [63:0] append_bit = DIAGONAL & {8{append_offset_q}};
  // Only at offset 0 is the appending input's list the one that is losing a chunk.
  wire overtaken = append_i && append_offset_q[0] && remove_offset_i[0];
  wire empties = head_o[7:0] == list_tail_q && !overtaken;
  wire [7:0] emptied = remove_i && empties ? remove_offset_i : '0;
  wire [63:0] filled = (filled_q | (append_i ? append_bit : '0)) & ~{56'd0, emptied};

  assign {filled_after_next_o, filled_next_o, filled_now_o} = filled_q[23:0];
  assign head_o = list_cursor_q[10] ? list_first_q : list_cursor_q[9:0];

  always @(posedge clk_i) begin
    if (run_i) begin
      old_tail_early_q <= tail_q[append_list_i];
      old_tail_q <= old_tail_early_q;
      append_soon_list_q <= append_list_i;
      append_list_q <= append_soon_list_q;
      append_offset_q <= 8'd1 << append_soon_list_q[2:0];

      list_first_q <= first_q[remove_list_i];
      list_cursor_q <= cursor_q[remove_list_i];
      list_tail_q <= tail_q[remove_list_i];
      following_q <= next_q[removed_chunk_q];
      removed_chunk_q <= head_o[7:0];
      remove_lists_q <= {remove_lists_q[11:0], remove_list_i};
      emptied_q <= {emptied_q[0], empties};

      filled_q <= {filled[7:0], filled[63:8]};
    end
    removed_q <= {removed_q[0], remove_i};

    // The tail moves a cycle early, so that a removal sees it and the table in step.
    if (append_soon_i) tail_q[append_soon_list_q] <= append_chunk_i;
    if (append_i) begin
      if (|(filled_q & append_bit)) next_q[old_tail_q] <= append_entry_i;
      else first_q[append_list_q] <= append_entry_i;
    end
    if (removed_q[1] || rst_i) begin
      cursor_q[rst_i?clear_address_i : remove_lists_q[17:12]] <= {
        emptied_q[1] || rst_i, following_q
      };
    end

    if (rst_i) begin
      filled_q  <= '0;
      removed_q <= '0;
    end
  end
endmodule
