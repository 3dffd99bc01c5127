// Shows that collide.py does corrupt a read, and only one that meets a write of its word.
module collision_bench;
  wire clk;
  reg read = 1'b0, write = 1'b0;
  reg [1:0] read_index, write_index;
  wire [31:0] word;

  test_clock clock (.clk_o(clk));
  weft_node_ram #(4) ram (
      .clk_i    (clk),
      .a_read_i (read),
      .a_write_i(4'd0),
      .a_index_i(read_index),
      .a_data_i (32'd0),
      .a_data_o (word),
      .b_read_i (1'b0),
      .b_write_i({4{write}}),
      .b_index_i(write_index),
      .b_data_i (32'(write_index))
  );

  task automatic step(input reads, input [1:0] from, input writes, input [1:0] to,
                      input [31:0] expected);
    {read, read_index, write, write_index} <= {reads, from, writes, to};
    @(posedge clk) #1 if (word !== expected) $fatal(1, "read %h, not %h", word, expected);
  endtask

  initial begin
    step(0, 0, 1, 1, 'x);
    step(1, 1, 1, 2, 1);
    step(0, 2, 1, 2, 1);
    step(1, 2, 1, 2, 'x);
    step(1, 2, 0, 2, 2);
    clock.pass;
  end
endmodule
