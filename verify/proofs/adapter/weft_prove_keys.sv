// weft_bsa_keys gives the right verdict for any table, key, address and length. The solver picks one
// region: only its own registers change it, a reset closes it, and checks against it are judged.
module weft_prove_keys (
    input wire clk_i,
    input wire starting_i,
    input wire reset_i,

    input wire [ 1:0] channel_write_i,
    input wire [15:0] offset_i,
    input wire [31:0] data_i,

    input wire        check_i,
    input wire        channel_i,
    input wire        reads_i,
    input wire [31:0] key_i,
    input wire [31:0] address_i,
    input wire [23:0] bytes_i
);
  localparam integer SECRET = weft_adapter_pkg::CHANNEL_REGION_KEY_SECRET_LSB;
  localparam [47:0] OFFSETS = {
    weft_adapter_pkg::CHANNEL_REGION_KEY,
    weft_adapter_pkg::CHANNEL_REGION_LIMIT,
    weft_adapter_pkg::CHANNEL_REGION_BASE
  };

  (* anyconst *) wire channel;
  (* anyconst *) wire [4:0] region;

  wire sweeping, checked_o;
  wire [5:0] sweep_i;
  wire [3:0] permission_o;
  wire rst_i = starting_i || reset_i || sweeping;

  weft_reset_sweep #(6) sweep (
      .clk_i    (clk_i),
      .rst_i    (starting_i || reset_i),
      .rst_o    (sweeping),
      .address_o(sweep_i)
  );
  weft_bsa_keys keys (.*);

  (* probe = "keys.regions_q.WR_EN" *)wire [31:0] write_mask_i;
  (* probe = "keys.regions_q.WR_ADDR" *)wire [ 7:0] write_address_i;
  (* probe = "keys.regions_q.WR_DATA" *)wire [31:0] write_data_i;
  (* probe = "keys.regions_q.RD_ADDR" *)wire [ 7:0] read_address_i;
  (* probe = "keys.regions_q.RD_DATA" *)wire [31:0] read_data_i;

  wire [31:0] base, limit, key;
  wire [95:0] words;
  wire [2:0] writes;
  reg was_reset_q;

  assign {key, limit, base} = words;

  for (genvar w = 0; w < 3; w = w + 1) begin : g_word
    wire [15:0] offset = weft_adapter_pkg::CHANNEL_REGION + OFFSETS[16*w+:16] +
        region * weft_adapter_pkg::CHANNEL_REGION_STRIDE;
    reg [31:0] expected_q;

    assign writes[w] = channel_write_i[channel] && offset_i == offset;

    weft_proof_memory #(8, 32) memory (
        .*,
        .address_i({channel, region, 2'(w)}),
        .word_o   (words[32*w+:32])
    );

    always @(posedge clk_i) expected_q <= writes[w] ? data_i : words[32*w+:32];
    always @* if (!was_reset_q) assert (words[32*w+:32] == expected_q);
  end

  wire may_read = key[weft_adapter_pkg::CHANNEL_REGION_KEY_READ_LSB];
  wire may_write = key[weft_adapter_pkg::CHANNEL_REGION_KEY_WRITE_LSB];
  wire right_key = (may_read || may_write) && key_i == {key[31:SECRET], SECRET'(region)};
  wire in_region = address_i >= base && 33'(address_i) + bytes_i <= limit;
  wire [3:0] verdict = !right_key ? weft_adapter_pkg::BAD_KEY :
      !(reads_i ? may_read : may_write) ? weft_adapter_pkg::NO_ACCESS :
      !in_region ? weft_adapter_pkg::OUT_OF_REGION : weft_adapter_pkg::OK;

  wire [89:0] access = {channel_i, reads_i, key_i, address_i, bytes_i};
  reg [89:0] access_q;
  reg [2:0] cycles_q;  // of this check, so far
  reg rewritten_q;  // during it

  always @(posedge clk_i) begin
    was_reset_q <= rst_i;
    access_q <= access;
    cycles_q <= check_i && !checked_o && !rst_i ? cycles_q + 1'b1 : '0;
    rewritten_q <= check_i && (writes != 0 || rewritten_q && cycles_q != 0);
  end

  wire judged = checked_o && channel_i == channel && key_i[4:0] == region && !rewritten_q;

  always @* begin
    // The port passes on one write at a time, and only to an aligned offset within a channel.
    assume (channel_write_i != 3 && offset_i[1:0] == 0 &&
            offset_i < 2 * weft_adapter_pkg::CHANNEL_REGION);
    if (cycles_q != 0) assume (check_i && access == access_q);

    assert (checked_o == (cycles_q == 4));
    if (judged) assert (permission_o == verdict);
    if (was_reset_q && !rst_i) assert (!may_read && !may_write);
    cover (judged && verdict == weft_adapter_pkg::OK && bytes_i > 512);
    cover (judged && verdict == weft_adapter_pkg::OUT_OF_REGION);
  end

  (* probe = "keys.step_q" *) wire [3:0] step;
  (* probe = "sweep.swept_q" *) wire swept;

  (* lemma *) wire stepping = cycles_q <= 4 && step == 4'(5'd1 << cycles_q >> 1);
  (* lemma *) wire
      closed = !(sweeping && {swept, sweep_i} > {1'b0, channel, region}) || !may_read && !may_write;
  (* lemma *) wire sweeps = sweeping || swept;
endmodule
