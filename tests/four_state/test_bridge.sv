// The host's end of a board's serial line. docs/board_designs.md has the frames.
module test_bridge #(
    parameter integer CYCLES_PER_BIT = 6
) (
    input  wire clk_i,
    output reg  line_o = 1'b1,
    input  wire line_i
);
  reg [3:0] number = '0;

  function automatic [15:0] crc(input [53:0] bits, input integer count);
    crc = '1;
    for (integer b = count - 1; b >= 0; b = b - 1) begin
      crc = crc << 1 ^ {16{crc[15] ^ bits[b]}} & 16'h1021;
    end
  endfunction

  task automatic send_bit(input level);
    line_o <= level;
    repeat (CYCLES_PER_BIT) @(posedge clk_i);
  endtask

  task automatic send(input [69:0] frame);
    for (integer b = 0; b < 70; b = b + 1) begin
      if (b % 7 == 0) begin
        send_bit(1'b0);
        send_bit(b == 0);
      end
      send_bit(frame[69-b]);
      if (b % 7 == 6) send_bit(1'b1);
    end
  endtask

  task automatic receive(output [55:0] frame);
    repeat (8) begin
      while (line_i) @(posedge clk_i);
      repeat (5 * CYCLES_PER_BIT / 2) @(posedge clk_i);
      repeat (7) begin
        frame = {frame[54:0], line_i};
        repeat (CYCLES_PER_BIT) @(posedge clk_i);
      end
    end
  endtask

  reg [55:0] reply;

  task automatic transact(input is_write, input [18:0] address, input [31:0] data);
    reg [53:0] request;

    number  = number + 1'b1;
    request = {is_write, number, address[18:2], data};
    fork
      send({request, crc(request, 54)});
      receive(reply);
    join
    if (reply[55:48] !== {4'b0010, number} || reply[15:0] !== crc(reply[55:16], 40)) begin
      $fatal(1, "an access of %h has the reply %h", address, reply);
    end
  endtask

  task automatic write(input [18:0] address, input [31:0] data);
    transact(1'b1, address, data);
  endtask

  task automatic check(input [18:0] address, input [31:0] expected);
    transact(1'b0, address, '0);
    if (reply[47:16] !== expected) $fatal(1, "%h holds %h, not %h", address, reply[47:16], expected);
  endtask
endmodule
