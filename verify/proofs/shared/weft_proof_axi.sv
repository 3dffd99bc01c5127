// The rules of one direction of an AXI port without IDs: asserted of our side, assumed of the other.
// For a write, the channels are AW, W and B. For a read, they are AR and R, and the last beat is its
// own response. An AXI4-Lite port has bursts of one beat.
// A master of ours also has one burst open at a time, of words within 1 KB, and offers its address
// no later than its data.
module weft_proof_axi #(
    parameter [0:0] MASTER = 1'b1,  // ours is the master
    parameter [0:0] WRITE  = 1'b1
) (
    input wire clk_i,
    input wire rst_i,

    input wire        address_valid_i,
    input wire        address_ready_i,
    input wire [31:0] address_i,
    input wire [ 7:0] length_i,
    input wire [ 4:0] attributes_i,     // SIZE and BURST, or PROT

    input wire        data_valid_i,
    input wire        data_ready_i,
    input wire [35:0] data_i,        // with its strobes or response
    input wire        last_i,

    input wire       response_valid_i,
    input wire       response_ready_i,
    input wire [1:0] response_i,

    // Taken, and not yet answered.
    output reg [1:0] addresses_o,
    output reg [1:0] bursts_o,
    output reg [7:0] beats_o,  // of the burst in progress
    output reg [7:0] length_o
);
  localparam [4:0] WORDS_INCREMENTING = {3'd2, 2'b01};

  wire addressed = address_valid_i && address_ready_i;
  wire beat = data_valid_i && data_ready_i;
  wire answered = WRITE ? response_valid_i && response_ready_i : beat && last_i;
  wire [7:0] length = addresses_o != 0 ? length_o : length_i;
  wire ends_rightly = !MASTER || last_i == (beats_o == length);
  wire in_bounds = address_i[1:0] == 0 && 9'(address_i[9:2]) + length_i < 256;

  always @(posedge clk_i) begin
    addresses_o <= addresses_o + addressed - answered;
    bursts_o <= WRITE ? bursts_o + (beat && last_i) - answered : '0;
    if (beat) beats_o <= last_i ? '0 : beats_o + 1'b1;
    if (addressed) length_o <= length_i;
    if (rst_i) {addresses_o, bursts_o, beats_o} <= '0;
  end

  weft_proof_channel #(45, MASTER) address (
      .*,
      .valid_i  (address_valid_i),
      .ready_i  (address_ready_i),
      .payload_i({attributes_i, length_i, address_i}),
      .allowed_i(!MASTER || addresses_o == 0 && in_bounds && attributes_i == WORDS_INCREMENTING)
  );
  weft_proof_channel #(37, MASTER == WRITE) data (
      .*,
      .valid_i(data_valid_i),
      .ready_i(data_ready_i),
      .payload_i({last_i, data_i}),
      .allowed_i(ends_rightly && (!WRITE ? addresses_o != 0 : !MASTER ||
                                  bursts_o == 0 && (addresses_o != 0 || address_valid_i)))
  );
  if (WRITE) begin : g_write
    weft_proof_channel #(2, !MASTER) response (
        .*,
        .valid_i  (response_valid_i),
        .ready_i  (response_ready_i),
        .payload_i(response_i),
        .allowed_i(addresses_o != 0 && bursts_o != 0)
    );
  end

  if (!MASTER) begin : g_slave
    reg  owed_q;

    wire owed = addresses_o != 0 && (!WRITE || bursts_o != 0);
    wire answering = WRITE ? response_valid_i : data_valid_i;

    always @(posedge clk_i) owed_q <= owed && !answering && !rst_i;
    always @* begin
      assert (addresses_o < 3 && bursts_o < 3);
      assert (answering || !owed_q);
    end
  end
endmodule
