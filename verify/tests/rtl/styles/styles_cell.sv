// A memory that collide.py must corrupt, written in ways that the RTL's own are not.
module styles_cell #(
    parameter integer WIDTH = 8
) (
    input  logic             clk_i,
    input  logic [WIDTH-1:0] data_i,
    output logic [WIDTH-1:0] data_o
);
  (* no_rw_check *)
  logic [WIDTH-1:0] words_q[4];
  logic [1:0] head_q, tail_q;

  always_ff @(posedge clk_i) words_q[tail_q] <= data_i;
  /* Neither words_q nor the word begin counts in a comment. */
  always_ff
  @(posedge clk_i)
    data_o <=
        words_q[head_q];
endmodule
