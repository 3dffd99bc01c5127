// For waveforms: what one link between routers carries, by name. The widths are the same in every
// build, so that a save file can name them.
module weft_sim_flit_names (
    input wire [weft_sim_flit_pkg::DATA+31:0] flit_i,   // with the first word of its data
    input wire [                        15:0] credit_i  // a bit for each virtual channel
);
  typedef enum logic [2:0] {
    NONE,
    HEAD,
    BODY,
    TAIL,
    HEAD_AND_TAIL
  } flit_e;

  flit_e flit;
  wire valid = flit_i[weft_sim_flit_pkg::VALID];
  wire head = flit_i[weft_sim_flit_pkg::HEAD];
  wire tail = flit_i[weft_sim_flit_pkg::TAIL];
  wire [7:0] vc = flit_i[weft_sim_flit_pkg::VC+:8];
  wire [15:0] destination = flit_i[weft_sim_flit_pkg::DESTINATION+:16];
  wire [31:0] tag = valid ? flit_i[weft_sim_flit_pkg::TAG+:32] : '0;
  wire [31:0] data = flit_i[weft_sim_flit_pkg::DATA+:32];

  assign flit = !valid ? NONE : head ? (tail ? HEAD_AND_TAIL : HEAD) : tail ? TAIL : BODY;
endmodule
