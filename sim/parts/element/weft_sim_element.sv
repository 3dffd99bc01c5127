// weft_omega_element, clocked by weft_sim_clock.
module weft_sim_element (
    input  wire        tick_i,
    input  wire        rst_i,
    input  wire [ 7:0] rx_control_i,
    input  wire [63:0] rx_data_i,
    output wire [ 7:0] rx_credit_o,
    output wire [ 7:0] rx_credit_n_o,
    output wire [ 7:0] tx_control_o,
    output wire [63:0] tx_data_o,
    input  wire [ 7:0] tx_credit_i,
    input  wire [ 7:0] tx_credit_n_i,
    input  wire        service_i,
    output wire        service_o,
    input  wire        mismatch_i,
    output wire        restart_o,
    output wire        idle_o,

    // As SwitchState describes them.
    output wire [7:0] empty_o,
    output wire [7:0] route_read_o,
    output wire       routed_o,
    output wire [7:0] spilled_o,
    output wire [7:0] crc_error_o,
    output wire [7:0] framing_error_o,
    output wire [8:0] queue_used_o,
    output wire       diagnostic_o
);
  wire clk_i;

  weft_sim_clock clock (
      .tick_i(tick_i),
      .clk_o (clk_i)
  );
  weft_omega_element element (.*);

  assign empty_o = element.unrouted & ~element.in_valid;
  assign route_read_o = element.routing & element.in_valid;
  assign routed_o = element.routed;
  assign spilled_o = element.spilling & element.in_valid;
  assign crc_error_o = element.crc_error;
  assign framing_error_o = element.framing_error;
  assign queue_used_o = element.queue_used;
  assign diagnostic_o = element.diagnostic;

`ifdef WEFT_OPEN
  // Lets a campaign show what would get through without the CRCs. Verilator undoes a force that is
  // made in an initial block.
  reg unchecked;
  initial unchecked = $test$plusargs("unchecked") != 0;
  always @(posedge clk_i) if (unchecked) force element.rx.crc_matches = '1;

  // For waveforms: each port's state, by name.
  typedef enum logic [2:0] {
    EMPTY,
    ROUTING,
    CROSSING,
    WAITING,
    QUEUEING,
    REFUSED
  } input_e;
  typedef enum logic [2:0] {
    FREE,
    FROM_INPUT,
    FROM_QUEUE,
    WANTED,
    NO_CREDIT,
    DISCARDING
  } output_e;

  for (genvar p = 0; p < 8; p = p + 1) begin : g_port
    input_e  input_state;
    output_e output_state;

    assign input_state = empty_o[p] ? EMPTY : element.unrouted[p] ? ROUTING :
        element.spilling[p] ? QUEUEING :
        element.waiting[p] ? WAITING : element.crossbar.refused_q[p] ? REFUSED : CROSSING;
    assign output_state = element.discarding_q[p] ? DISCARDING : element.stalled[p] ? NO_CREDIT :
        element.joined[p] ? FROM_INPUT :
        element.queue.reading_q[p] ? FROM_QUEUE : element.contended[p] ? WANTED : FREE;

    weft_sim_link_names rx (
        .clk_i     (clk_i),
        .control_i (rx_control_i[p]),
        .data_i    (rx_data_i[8*p+:8]),
        .credit_i  (rx_credit_o[p]),
        .credit_n_i(rx_credit_n_o[p])
    );
    weft_sim_link_names tx (
        .clk_i     (clk_i),
        .control_i (tx_control_o[p]),
        .data_i    (tx_data_o[8*p+:8]),
        .credit_i  (tx_credit_i[p]),
        .credit_n_i(tx_credit_n_i[p])
    );
  end
`endif
endmodule
