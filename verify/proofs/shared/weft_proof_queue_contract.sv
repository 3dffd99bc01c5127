// What an element's crossbar needs of its central queue. The element must be named `element`.
module weft_proof_queue_contract (
    output wire kept_o
);
  (* probe = "element.waiting" *)wire [ 7:0] waiting;
  (* probe = "element.target" *)wire [23:0] target;
  (* probe = "element.joined" *)wire [ 7:0] joined;
  (* probe = "element.contended" *)wire [ 7:0] contended;
  (* probe = "element.spilling" *)wire [ 7:0] spilling;
  (* probe = "element.queue_valid" *)wire [ 7:0] valid;
  (* probe = "element.queue_end" *)wire [ 7:0] ends;
  (* probe = "element.join_input" *)wire [ 7:0] join_input;
  (* probe = "element.join_output" *)wire [ 7:0] join_output;
  (* probe = "element.join_source" *)wire [ 2:0] source;

  wire [ 2:0] wanted;

  weft_proof_word #(3, 3) its_target (
      .words_i(target),
      .index_i(source),
      .word_o (wanted)
  );

  wire joins_rightly = join_input == 8'd1 << source && join_output == 8'd1 << wanted &&
      waiting[source] && !spilling[source] && contended[wanted] && !joined[wanted];

  assign kept_o = ({join_input, join_output} == 0 || joins_rightly) && (spilling & ~waiting) == 0 &&
      ((valid | ends) & joined) == 0;
endmodule
