// How many flits one FIFO of a weft_router_input_unit holds, from its registers.
module weft_proof_flit_buffer #(
    parameter integer DEPTH = 3
) (
    input  wire [  $clog2(DEPTH)-1:0] write_i,
    input  wire [  $clog2(DEPTH)-1:0] read_i,
    input  wire                       occupied_i,
    output wire [$clog2(DEPTH+1)-1:0] level_o
);
  assign level_o = !occupied_i ? 0 : write_i - read_i + (write_i > read_i ? 0 : DEPTH);

  (* lemma *) wire sane = write_i < DEPTH && read_i < DEPTH && (occupied_i || write_i == read_i);
endmodule
