// Two RISC-V nodes on a matrix switch, with the images of the FPGA cluster's first two. Node 0 boots
// node 1, whose program memory starts unknown, and they pass a message to and fro.
module riscv_bench #(
    parameter IMAGES = "node"
);
  localparam integer NODES = 2;
  // As in firmware/include/weft/firmware/riscv/memory_map.hpp, but in words.
  localparam integer PARAMETER = ('ha000 + 20) / 4, PROGRAM = 'hc000 / 4, WORDS = 'h10000 / 4;

  wire clk_i, rst_i, request;
  wire [NODES-1:0] up_control, up_credit, up_credit_n, down_control, down_credit, down_credit_n;
  wire [8*NODES-1:0] up_data, down_data;
  wire [NODES-1:0] reply;
  reg [NODES-1:0] ready = '0, exited = '0;
  reg start = 1'b0;

  test_clock #(100000) clock (
      .clk_o(clk_i),
      .rst_o(rst_i)
  );
  test_service service (
      .clk_i    (clk_i),
      .request_o(request),
      .reply_i  (reply[1])
  );
  weft_crossbar #(NODES) crossbar (
      .clk_i        (clk_i),
      .rst_i        (rst_i),
      .rx_control_i (up_control),
      .rx_data_i    (up_data),
      .rx_credit_o  (up_credit),
      .rx_credit_n_o(up_credit_n),
      .tx_control_o (down_control),
      .tx_data_o    (down_data),
      .tx_credit_i  (down_credit),
      .tx_credit_n_i(down_credit_n),
      .service_i    (1'b0)
  );

  for (genvar n = 0; n < NODES; n = n + 1) begin : g_node
    wire valid, halted;
    wire [5:0] kind;
    wire [31:0] value;

    weft_riscv_node #(
        .RAM_FILE({IMAGES, "0" + 8'(n), ".hex"}),
        .PEERS   (32)
    ) node (
        .clk_i         (clk_i),
        .rst_i         (rst_i),
        .time_i        (64'(clock.cycle)),
        .start_i       (start && 8'(n) == 0),
        .tx_control_o  (up_control[n]),
        .tx_data_o     (up_data[8*n+:8]),
        .tx_credit_i   (up_credit[n]),
        .tx_credit_n_i (up_credit_n[n]),
        .rx_control_i  (down_control[n]),
        .rx_data_i     (down_data[8*n+:8]),
        .rx_credit_o   (down_credit[n]),
        .rx_credit_n_o (down_credit_n[n]),
        .service_i     (request),
        .service_o     (reply[n]),
        .output_valid_o(valid),
        .output_kind_o (kind),
        .output_value_o(value),
        .halted_o      (halted)
    );
    `OUTPUTS_KNOWN_weft_riscv_node(node)

    always @(posedge clk_i) begin
      if (!rst_i && (halted || valid && kind == weft_board_pkg::TRAPPED)) begin
        $fatal(1, "node %0d has faulted", n);
      end
      if (!rst_i && valid && kind == weft_board_pkg::READY) ready[n] <= 1'b1;
      if (!rst_i && valid && kind == weft_board_pkg::EXITED) begin
        if (value != 0) $fatal(1, "node %0d's program returned %0d", n, value);
        exited[n] <= 1'b1;
      end
    end
  end

  initial begin
    clock.run(1);
    g_node[0].node.body.ram.words_q[PARAMETER] = NODES;
    for (integer w = PROGRAM; w < WORDS; w = w + 1) g_node[1].node.body.ram.words_q[w] = 'x;

    wait (&ready);
    service.check(weft_adapter_pkg::SERVICE_STATE, 16'h0708);
    start <= 1'b1;
    @(posedge clk_i) start <= 1'b0;
    wait (&exited);
    clock.pass;
  end
endmodule
