// The matrix never joins two inputs to an output, and is nonblocking: a call to a free output that
// no other input is calling is connected within a fixed time, whatever the other circuits do.
// The links, credits, settings and time-outs may do anything. A call is not timed if the counters
// pause the controller meanwhile.
module weft_prove_crossbar #(
    parameter integer PORTS = 3
) (
    input wire clk_i,
    input wire starting_i
);
  localparam integer BITS = $clog2(PORTS);
  localparam integer PATIENCE = PORTS + 3;  // cycles from a call to its circuit

  weft_crossbar #(PORTS) switch (.clk_i(clk_i));

  (* drive = "switch.rst" *) wire rst = starting_i;
  (* probe = "switch.g_group[#].inputs.connected_q" *) wire [PORTS-1:0] holding;
  (* probe = "switch.g_group[#].inputs.leaving_q" *) wire [PORTS-1:0] leaving;
  (* probe = "switch.g_group[#].inputs.unrouted_q" *) wire [PORTS-1:0] unrouted;
  (* probe = "switch.*.columns.g_column[#].input_q" *) wire [BITS*PORTS-1:0] port_sources;
  (* probe = "switch.broadcast_column.g_column[0].input_q" *) wire [BITS-1:0] broadcast_source;
  (* probe = "switch.matrix_control" *) wire [PORTS-1:0] symbol;
  (* probe = "switch.route" *) wire [8*PORTS-1:0] routes;
  (* probe = "switch.calling" *) wire [PORTS-1:0] calling;
  (* probe = "switch.pause" *) wire paused;
  (* probe = "switch.disabled" *) wire [PORTS-1:0] disabled;
  (* probe = "switch.discarding" *) wire [PORTS-1:0] down;
  (* probe = "switch.connected" *) wire [PORTS:0] connected;
  (* probe = "switch.wanted" *) wire [PORTS:0] wanted;
  (* probe = "switch.connect_new" *) wire [PORTS:0] connect_new;
  (* probe = "switch.connect_waiter" *) wire [PORTS:0] connect_waiter;
  (* probe = "switch.g_group[#].inputs.deferred_q" *) wire [PORTS-1:0] deferred;
  (* probe = "switch.g_group[#].inputs.sending_q" *) wire [PORTS-1:0] sending;
  (* probe = "switch.g_group[#].inputs.flowing_q" *) wire [PORTS-1:0] flowing;
  (* probe = "switch.g_group[#].inputs.ending_q" *) wire [PORTS-1:0] ending;
  (* probe = "switch.g_group[#].inputs.dropping_q" *) wire [PORTS-1:0] dropping;
  (* probe = "switch.calls.checking_q" *) wire checking;
  (* probe = "switch.calls.checked_input_q" *) wire [BITS-1:0] checked_input;
  (* probe = "switch.calls.answered" *) wire [PORTS-1:0] answered;
  (* probe = "switch.waiters.serving_q" *) wire [PORTS:0] serving;
  (* probe = "switch.waiters.finishing" *) wire [PORTS:0] finishing;
  (* probe = "switch.waiters.choosing_q" *) wire choosing;
  (* probe = "switch.waiters.choosing_for_q" *) wire [$clog2(PORTS+1)-1:0] choosing_for;

  // The solver picks one call to time. Output PORTS is the broadcaster.
  (* anyconst *) wire [BITS-1:0] from;
  (* anyconst *) wire [BITS:0] to;

  wire [BITS*(PORTS+1)-1:0] sources = {broadcast_source, port_sources};
  wire [PORTS-1:0] callers, joined;

  for (genvar i = 0; i < PORTS; i = i + 1) begin : g_input
    wire [6:0] route = routes[8*i+:7];
    wire [PORTS:0] named = {route == weft_crossbar_pkg::BROADCAST, PORTS'(1 << route)};
    wire [PORTS:0] columns;  // that carry this input

    for (genvar o = 0; o <= PORTS; o = o + 1) begin : g_output
      assign columns[o] = connected[o] && sources[BITS*o+:BITS] == i;
    end
    assign callers[i] = named[to] && !unrouted[i];
    assign joined[i]  = holding[i] && named[to];

    // A column has one source, so two inputs cannot hold one output.
    always @* begin
      if (holding[i]) assert (columns == named && named != 0);
      if (!holding[i]) assert (symbol[i] && (columns == 0 || leaving[i]));
    end

    wire [4:0] asking = {
      calling[i], checking && checked_input == i, answered[i], deferred[i], dropping[i]
    };
    wire [7:0] phases = {asking, sending[i], ending[i], unrouted[i]};

    (* lemma *) wire one_phase = (phases & phases - 1'b1) == 0;
    (* lemma *) wire holds = holding[i] ? asking == 0 && !leaving[i] : !sending[i];
    (* lemma *) wire flows = !flowing[i] || sending[i];
    (* lemma *) wire remembered = !deferred[i] || (named & wanted) != 0;
  end

  (* lemma *) wire served = serving == ((PORTS + 1)'(choosing) << choosing_for | finishing);

  reg [$clog2(PATIENCE+2)-1:0] waited_q;
  reg [1:0] was_free_q;
  reg called_q;

  wire free = !connected[to] && !wanted[to];
  wire calls = calling[from] && !called_q && free && &was_free_q;
  wire unopposed = callers == PORTS'(1) << from && !disabled[from] && !paused &&
      (to == PORTS ? !routes[8*from+7] : !down[to]);

  always @(posedge clk_i) begin
    called_q <= calling[from];
    was_free_q <= {was_free_q[0], free};
    waited_q <= !rst && unopposed && !joined[from] && (calls || waited_q != 0) ? waited_q + 1'b1 :
        '0;
  end

  always @* begin
    assume (from < PORTS && to <= PORTS);

    assert ((joined & joined - 1'b1) == 0);
    assert ((connect_new & connect_waiter) == 0 &&
            ((connect_new | connect_waiter) & connected) == 0);
    assert (waited_q <= PATIENCE);
    cover (waited_q == PATIENCE);
    cover (connect_waiter[to] && (connected & connected - 1'b1) != 0);
  end
endmodule
