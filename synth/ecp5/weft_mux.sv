// weft_mux for the ECP5, to be read in place of the portable one. A slice's own two-way choices
// join four chains of two LUT4s, so sixteen lanes take eight LUT4s a bit instead of ten.
// The synthesis report proves the two equal.
module weft_mux #(
    parameter integer COUNT = 8,
    parameter integer WIDTH = 8
) (
    input  wire [  COUNT*WIDTH-1:0] lanes_i,
    input  wire [$clog2(COUNT)-1:0] select_i,
    output wire [        WIDTH-1:0] lane_o
);
  localparam integer BITS = $clog2(COUNT);

  wire [WIDTH*2**BITS-1:0] padded = (WIDTH * 2 ** BITS)'(lanes_i);

  if (BITS < 5) begin : g_small
    assign lane_o = padded[WIDTH*select_i+:WIDTH];
  end else begin : g_large
    wire [WIDTH*2**(BITS-4)-1:0] sixteenths;

    for (genvar n = 0; n < WIDTH * 2 ** (BITS - 4); n = n + 1) begin : g_sixteen
      localparam integer FIRST = n / WIDTH * 16 * WIDTH + n % WIDTH;
      wire [3:0] passed, quarters;
      wire [1:0] halves;

      for (genvar q = 0; q < 4; q = q + 1) begin : g_four
        localparam integer BIT = FIRST + 4 * q * WIDTH;

        // Chooses between the first two lanes, or passes select_i[0] on for the other two.
        LUT4 #(
            .INIT(16'hf0ca)
        ) first (
            .A(padded[BIT]),
            .B(padded[BIT+WIDTH]),
            .C(select_i[0]),
            .D(select_i[1]),
            .Z(passed[q])
        );
        LUT4 #(
            .INIT(16'hcaf0)
        ) second (
            .A(padded[BIT+2*WIDTH]),
            .B(padded[BIT+3*WIDTH]),
            .C(passed[q]),
            .D(select_i[1]),
            .Z(quarters[q])
        );
      end
      for (genvar h = 0; h < 2; h = h + 1) begin : g_eight
        PFUMX half (
            .BLUT(quarters[2*h]),
            .ALUT(quarters[2*h+1]),
            .C0(select_i[2]),
            .Z(halves[h])
        );
      end
      L6MUX21 whole (
          .D0(halves[0]),
          .D1(halves[1]),
          .SD(select_i[3]),
          .Z (sixteenths[n])
      );
    end

    weft_mux4 #(
        .WIDTH(WIDTH)
    ) root (
        .lanes_i ((4 * WIDTH)'(sixteenths)),
        .select_i(2'(select_i[BITS-1:4])),
        .lane_o  (lane_o)
    );
  end
  if (BITS > 6) begin : g_bad_count
    $error("COUNT must be at most 64");
  end
endmodule
