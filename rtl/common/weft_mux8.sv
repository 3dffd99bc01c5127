// An eight-way choice, in five LUT4s a bit.
module weft_mux8 #(
    parameter integer WIDTH = 8
) (
    input  wire [8*WIDTH-1:0] lanes_i,
    input  wire [        2:0] select_i,
    output wire [  WIDTH-1:0] lane_o
);
  wire [WIDTH-1:0] low, high;

  weft_mux4 #(
      .WIDTH(WIDTH)
  ) low_half (
      .lanes_i (lanes_i[0+:4*WIDTH]),
      .select_i(select_i[1:0]),
      .lane_o  (low)
  );
  weft_mux4 #(
      .WIDTH(WIDTH)
  ) high_half (
      .lanes_i (lanes_i[4*WIDTH+:4*WIDTH]),
      .select_i(select_i[1:0]),
      .lane_o  (high)
  );

  assign lane_o = select_i[2] ? high : low;
endmodule
