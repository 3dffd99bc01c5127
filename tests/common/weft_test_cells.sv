// The common cells side by side, at each size that is tested.
module weft_test_cells (
    input wire clk_i,
    input wire rst_i,

    // Arbiters of 2, 3, 5, 8 and 62, which share their inputs.
    input  wire [61:0] request_i,
    input  wire [61:0] priority_mask_i,
    output wire [61:0] grant_o[5],
    output wire [ 5:0] index_o[5],
    output wire [61:0] priority_mask_o[5],

    // FIFO n has DEPTH_BITS n + 2.
    input  wire        push_valid_i,
    input  wire [15:0] push_data_i,      // the top bit is the flag
    output wire [ 8:0] push_ready_o,
    output wire [ 8:0] pop_valid_o,
    output wire [15:0] pop_data_o  [9],
    input  wire        pop_ready_i,

    // One more FIFO on the same inputs, with FAST_OUTPUT and DEPTH_BITS 4.
    output wire        fast_ready_o,
    output wire        fast_valid_o,
    output wire [15:0] fast_data_o,
    output wire        fast_empty_o,

    // And one that is ALWAYS_READY.
    output wire        bare_valid_o,
    output wire [15:0] bare_data_o,

    // A weft_queue of 16 words, on the same inputs.
    output wire        queue_ready_o,
    output wire        queue_valid_o,
    output wire [15:0] queue_data_o,
    output wire [ 4:0] queue_level_o,

    // The CRC-32 of the low bytes that are pushed after a reset.
    output wire [31:0] crc_o,

    // Multiplexer n has 62 + n lanes.
    input  wire [7:0] lanes_i [63],
    input  wire [5:0] select_i,
    output wire [7:0] lane_o  [ 2],

    input  wire [15:0] period_i,
    input  wire [ 1:0] waiting_i,
    output wire [ 1:0] expired_o
);
  localparam integer COUNTS[5] = '{2, 3, 5, 8, 62};

  for (genvar n = 0; n < 5; n = n + 1) begin : g_arbiter
    localparam integer COUNT = COUNTS[n];
    wire [COUNT-1:0] grant, next_mask;
    wire [$clog2(COUNT)-1:0] index;

    assign grant_o[n] = 62'(grant);
    assign index_o[n] = 6'(index);
    assign priority_mask_o[n] = 62'(next_mask);

    weft_round_robin #(
        .COUNT(COUNT)
    ) arbiter (
        .request_i      (request_i[COUNT-1:0]),
        .priority_mask_i(priority_mask_i[COUNT-1:0]),
        .grant_o        (grant),
        .index_o        (index),
        .priority_mask_o(next_mask)
    );
  end

  for (genvar n = 0; n < 9; n = n + 1) begin : g_fifo
    weft_fifo #(
        .WIDTH(15),
        .DEPTH_BITS(n + 2)
    ) fifo (
        .clk_i  (clk_i),
        .rst_i  (rst_i),
        .valid_i(push_valid_i),
        .flag_i (push_data_i[15]),
        .data_i (push_data_i[14:0]),
        .ready_o(push_ready_o[n]),
        .valid_o(pop_valid_o[n]),
        .flag_o (pop_data_o[n][15]),
        .data_o (pop_data_o[n][14:0]),
        .ready_i(pop_ready_i),
        .empty_o()
    );
  end

  weft_stall_timer #(
      .COUNT(2)
  ) timer (
      .clk_i    (clk_i),
      .rst_i    (rst_i),
      .period_i (period_i),
      .waiting_i(waiting_i),
      .expired_o(expired_o),
      .idle_o   ()
  );

  weft_fifo #(
      .WIDTH(15),
      .DEPTH_BITS(4),
      .FAST_OUTPUT(1'b1)
  ) fast_fifo (
      .clk_i  (clk_i),
      .rst_i  (rst_i),
      .valid_i(push_valid_i),
      .flag_i (push_data_i[15]),
      .data_i (push_data_i[14:0]),
      .ready_o(fast_ready_o),
      .valid_o(fast_valid_o),
      .flag_o (fast_data_o[15]),
      .data_o (fast_data_o[14:0]),
      .ready_i(pop_ready_i),
      .empty_o(fast_empty_o)
  );

  weft_fifo #(
      .WIDTH(15),
      .DEPTH_BITS(4),
      .ALWAYS_READY(1'b1)
  ) bare_fifo (
      .clk_i  (clk_i),
      .rst_i  (rst_i),
      .valid_i(push_valid_i),
      .flag_i (push_data_i[15]),
      .data_i (push_data_i[14:0]),
      .ready_o(),
      .valid_o(bare_valid_o),
      .flag_o (bare_data_o[15]),
      .data_o (bare_data_o[14:0]),
      .ready_i(1'b1),
      .empty_o()
  );

  weft_queue #(
      .WIDTH(16),
      .DEPTH_BITS(4)
  ) queue (
      .clk_i  (clk_i),
      .rst_i  (rst_i),
      .valid_i(push_valid_i),
      .data_i (push_data_i),
      .ready_o(queue_ready_o),
      .valid_o(queue_valid_o),
      .data_o (queue_data_o),
      .ready_i(pop_ready_i),
      .level_o(queue_level_o)
  );

  weft_crc32 crc (
      .clk_i  (clk_i),
      .clear_i(rst_i),
      .step_i (push_valid_i),
      .data_i (push_data_i[7:0]),
      .crc_o  (crc_o)
  );

  wire [8*63-1:0] lanes;

  for (genvar l = 0; l < 63; l = l + 1) begin : g_lane
    assign lanes[8*l+:8] = lanes_i[l];
  end

  for (genvar n = 0; n < 2; n = n + 1) begin : g_mux
    weft_mux #(
        .COUNT(62 + n)
    ) mux (
        .lanes_i (lanes[8*(62+n)-1:0]),
        .select_i(select_i),
        .lane_o  (lane_o[n])
    );
  end
endmodule
