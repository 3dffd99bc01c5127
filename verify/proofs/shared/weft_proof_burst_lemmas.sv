// How a weft_dma_bursts stands to the weft_proof_axi that watches it.
module weft_proof_burst_lemmas (
    input wire active_i,  // a run is in progress
    input wire moving_i,  // its burst has beats to come

    input wire        valid_i,
    input wire [31:0] address_i,
    input wire [ 7:0] length_i,
    input wire        crosses_i,
    input wire [ 7:0] last_word_i,

    input wire [1:0] addresses_i,
    input wire [1:0] bursts_i,
    input wire [7:0] beats_i,
    input wire [7:0] taken_length_i
);
  (* lemma *) wire phases = active_i ? addresses_i == !valid_i && bursts_i == !moving_i :
      !moving_i && !valid_i && addresses_i == 0 && bursts_i == 0;
  (* lemma *) wire counted = moving_i ? beats_i <= length_i : beats_i == 0;
  (* lemma *) wire taken = addresses_i == 0 || taken_length_i == length_i;
  (* lemma *) wire ordered = !active_i || crosses_i || address_i[9:2] <= last_word_i;
endmodule
