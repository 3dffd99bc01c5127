// Node 0 of two_nodes sends a word to node 1. The run fails unless exactly that word arrives.
module two_nodes_test;
  localparam [39:0] WORD = "hello";
  localparam [7:0] ROUTE = 8'b10;  // the element's output 1
  localparam [55:0] FLITS = {ROUTE, WORD, 8'h00};  // the last is the end flit, not marked as bad

  reg clk = 1'b0;
  integer cycle = 0, sent = 0, received = 0;
  reg [39:0] word = '0;

  wire up;
  wire [1:0] send_ready, receive_valid, receive_end;
  wire [15:0] receive_data;
  wire rst = cycle < 8;
  wire send_valid = !rst && up && sent < 7;

  two_nodes network (
      .clk_i          (clk),
      .rst_i          (rst),
      .send_valid_i   ({1'b0, send_valid}),
      .send_end_i     ({1'b0, sent == 6}),
      .send_data_i    ({8'h00, 8'(FLITS << 8 * sent >> 48)}),
      .send_ready_o   (send_ready),
      .receive_valid_o(receive_valid),
      .receive_end_o  (receive_end),
      .receive_data_o (receive_data),
      .receive_ready_i(2'b11),
      .up_o           (up)
  );

  always #5 clk = !clk;

  always @(posedge clk) begin
    cycle <= cycle + 1;
    if (send_valid && send_ready[0]) sent <= sent + 1;

    if (!rst && receive_valid[1] && !receive_end[1]) begin
      word <= {word[31:0], receive_data[15:8]};
      received <= received + 1;
    end
    if (!rst && receive_end[1]) begin
      if (receive_data[8] !== 1'b0 || received != 5 || word !== WORD) $fatal(1, "a bad packet");
      $display("Node 1 received \"%s\" in cycle %0d.", word, cycle);
      $finish;
    end
    if (cycle == 1000) $fatal(1, "nothing arrived");
  end
endmodule
