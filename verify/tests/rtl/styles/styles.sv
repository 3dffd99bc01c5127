// Ways of writing Verilog that the mutation operators must cope with. A comment at the end of a
// line lists the kinds of mutation that start on it. No other line may have one.
// A character of several bytes, such as µ, must not shift the edits; nor is a + b here mutated.
`define PLUS_ONE(value) (value + 1)

module styles #(
    parameter integer COUNT = 2 + 3
) (
    input  logic       clk_i,
    input  logic [7:0] a_i,
    input  logic [7:0] b_i,
    output logic [7:0] result_o
);
  localparam integer WIDTH = styles_pkg::width_for(COUNT);
  typedef enum logic [1:0] {
    IDLE = 2'd0,
    BUSY = 2'd1 << 1
  } state_t;
  typedef struct packed {
    logic valid;
    logic [WIDTH-1:0] data;
  } flit_t;

  state_t state_q, state;
  flit_t flits_q[0:3];
  (* note = "a & b" *) logic [7:0] sum, text, next;
  logic last;

  always_comb begin : choose
    state = state_q;
    unique case (state_q)
      IDLE: if (!last) state = BUSY;  // condition
      default: state = last ? IDLE : BUSY;  // condition
    endcase
    for (int i = 0; i < 8; i++) sum[7-i] = a_i[i] /* a | b; */ ^ b_i[i];  // operator term term
    text = "+";
    text += 8'hF_F;  // constant
  end

  always_ff @(posedge clk_i) begin
    state_q <= state;
    flits_q[a_i[1:0]].valid <= a_i <= b_i;  // operator
    flits_q[b_i[1:0]].data <=
        a_i  // operator term term
        // a - b;
        - flits_q[3].data;  // constant
    if (last) $display("if (a == 1) b <= 2;");  // condition
  end

  for (genvar n = 0; n < COUNT - 1; n++) begin : stage
    wire [1:0] pair;
    if (n == 0) assign pair = (WIDTH - 6)'({2{~&a_i}});  // operator condition
    else assign pair = stage[n-1].pair;
  end

  assign last = styles_pkg::both(a_i[WIDTH-1-:2] === 'x, |b_i);  // operator operator
  assign next = `PLUS_ONE(text);  // constant operator term term
`ifdef STYLES_SHIFT
  assign result_o = $signed(~sum) >>> next;  // condition operator
`else
  styles_cell #(
      .WIDTH(WIDTH + 0)
  ) only (
      .clk_i,
      .data_i('0),  // constant
      .data_o(result_o[7:0])
  );
`endif
endmodule
