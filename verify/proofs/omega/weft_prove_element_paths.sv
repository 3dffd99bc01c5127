// Going straight across an element, no flit is dropped or repeated, and no packets are interleaved:
// inputs and outputs are joined one to one, move together, and part only at the packet's end.
// The links and settings may do anything, and the central queue anything within its contract.
module weft_prove_element_paths (
    input wire clk_i,
    input wire starting_i,
    input wire reset_i
);
  wire kept;

  weft_omega_element element (.clk_i(clk_i));
  weft_proof_queue_contract queue (.kept_o(kept));

  (* drive = "element.rst" *) wire rst = starting_i || reset_i;
  (* probe = "element.in_valid" *) wire [7:0] in_valid;
  (* probe = "element.in_end" *) wire [7:0] in_end;
  (* probe = "element.in_data" *) wire [63:0] in_data;
  (* probe = "element.in_ready" *) wire [7:0] in_ready;
  (* probe = "element.out_valid" *) wire [7:0] out_valid;
  (* probe = "element.out_end" *) wire [7:0] out_end;
  (* probe = "element.out_data" *) wire [63:0] out_data;
  (* probe = "element.out_ready" *) wire [7:0] out_ready;
  (* probe = "element.routing" *) wire [7:0] routing;
  (* probe = "element.route_input" *) wire [2:0] route_input;
  (* probe = "element.waiting" *) wire [7:0] waiting;
  (* probe = "element.spilling" *) wire [7:0] spilling;
  (* probe = "element.target" *) wire [23:0] target;
  (* probe = "element.joined" *) wire [7:0] output_joined;
  (* probe = "element.crossbar.joined_q" *) wire [7:0] joined;
  (* probe = "element.crossbar.refused_q" *) wire [7:0] refused;
  (* probe = "element.crossbar.source_q" *) wire [23:0] source;

  for (genvar i = 0; i < 8; i = i + 1) begin : g_input
    wire [7:0] outputs;  // that carry this input
    wire [2:0] o = target[3*i+:3];
    wire [7:0] data;
    reg  [7:0] held_q;

    for (genvar p = 0; p < 8; p = p + 1) begin : g_output
      assign outputs[p] = output_joined[p] && source[3*p+:3] == i;
    end
    weft_proof_word #(3, 8) sent (
        .words_i(out_data),
        .index_i(o),
        .word_o (data)
    );

    always @(posedge clk_i) held_q <= rst || in_valid[i] && in_end[i] && in_ready[i] ? '0 : outputs;

    always @* begin
      assert (outputs == 8'(joined[i]) << o && (held_q == 0 || outputs == held_q));
      if (joined[i]) begin
        assert ({out_valid[o], out_end[o], data, out_ready[o]} ==
                {in_valid[i], in_end[i], in_data[8*i+:8], in_ready[i]});
      end
      if (waiting[i]) assert (in_ready[i] == spilling[i]);
    end

    (* lemma *) wire one_state = 3'(routing[i]) + joined[i] + waiting[i] + refused[i] < 2;
  end

  (* lemma *) wire one_route = routing == 0 || routing == 8'd1 << route_input;

  always @* begin
    assume (kept);
    cover (&joined && &(in_valid & in_ready));
  end
endmodule
