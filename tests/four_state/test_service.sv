// The far end of a service port.
module test_service (
    input  wire clk_i,
    output reg  request_o = 1'b0,
    input  wire reply_i
);
  task automatic send(input is_write, input [9:0] address, input [15:0] data);
    reg [27:0] request;

    request = {1'b1, is_write, address, data};
    repeat (29) begin
      @(posedge clk_i) request_o <= request[27];
      request = request << 1;
    end
  endtask

  task automatic receive(output [15:0] value);
    while (!reply_i) @(posedge clk_i);
    repeat (16) @(posedge clk_i) value = {value[14:0], reply_i};
  endtask

  task automatic read(input [9:0] address, output [15:0] value);
    send(1'b0, address, 16'd0);
    receive(value);
  endtask

  task automatic write(input [9:0] address, input [15:0] data);
    reg [15:0] old_value;

    send(1'b1, address, data);
    receive(old_value);
  endtask

  task automatic check(input [9:0] address, input [15:0] expected);
    reg [15:0] value;

    read(address, value);
    if (value !== expected) $fatal(1, "register %h is %h, not %h", address, value, expected);
  endtask
endmodule
