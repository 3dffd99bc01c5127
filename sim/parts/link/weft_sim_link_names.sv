// For waveforms: what one link's wires carry, by name.
module weft_sim_link_names (
    input wire       clk_i,
    input wire       control_i,
    input wire [7:0] data_i,
    input wire       credit_i,
    input wire       credit_n_i
);
  typedef enum logic [2:0] {
    IDLE,
    BYTE,
    END,
    CRC,
    RESYNC,
    INVALID
  } symbol_e;
  typedef enum logic [1:0] {
    DOWN,
    NONE,
    CREDIT,
    ANSWER
  } credit_e;

  symbol_e symbol;
  credit_e credit;
  reg [1:0] trailer_q = '0;

  assign credit = credit_e'({credit_i, credit_n_i});
  assign symbol = !control_i ? (trailer_q != 0 ? CRC : BYTE) :
      data_i == weft_link_pkg::IDLE ? IDLE :
      data_i == weft_link_pkg::END ? END : data_i == weft_link_pkg::RESYNC ? RESYNC : INVALID;

  always @(posedge clk_i) trailer_q <= {trailer_q[0], symbol == END};
endmodule
