// Lends out the central queue's 256 chunks: one taken and one given back each cycle.
// room_o depends combinationally on limit_i; the other outputs on registered state only.
module weft_omega_chunk_pool (
    input wire clk_i,
    input wire rst_i,

    input  wire [8:0] limit_i,  // how many may be out at once
    output reg  [8:0] used_o,
    output wire       room_o,

    input  wire       take_i,   // only while room_o
    output wire [7:0] chunk_o,  // in the cycle after take_i

    input wire       give_i,
    input wire [7:0] chunk_i
);
  // A ring of returned chunks. Its first lap needs no contents: it counts from 0 to 255.
  (* no_rw_check *) reg [7:0] ring_q[0:255];
  reg [7:0] take_q, give_q, returned_q, fresh_q;
  reg first_lap_q, is_fresh_q;

  assign room_o  = used_o < limit_i && !used_o[8];
  assign chunk_o = is_fresh_q ? fresh_q : returned_q;

  always @(posedge clk_i) begin
    if (take_i) begin
      returned_q <= ring_q[take_q];
      fresh_q <= take_q;
      is_fresh_q <= first_lap_q;
      take_q <= take_q + 1'b1;
      if (&take_q) first_lap_q <= 1'b0;
    end
    if (give_i) begin
      ring_q[give_q] <= chunk_i;
      give_q <= give_q + 1'b1;
    end
    if (take_i != give_i) used_o <= used_o + {{8{give_i}}, 1'b1};
    if (rst_i) begin
      take_q <= '0;
      give_q <= '0;
      used_o <= '0;
      first_lap_q <= 1'b1;
    end
  end
endmodule
