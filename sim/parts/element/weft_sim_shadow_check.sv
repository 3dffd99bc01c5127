// weft_omega_shadow_check, clocked by weft_sim_clock.
module weft_sim_shadow_check (
    input  wire        tick_i,
    input  wire        rst_i,
    input  wire [ 7:0] master_control_i,
    input  wire [63:0] master_data_i,
    input  wire [ 7:0] master_credit_i,
    input  wire [ 7:0] master_credit_n_i,
    input  wire        master_service_i,
    input  wire        master_restart_i,
    input  wire [ 7:0] shadow_control_i,
    input  wire [63:0] shadow_data_i,
    input  wire [ 7:0] shadow_credit_i,
    input  wire [ 7:0] shadow_credit_n_i,
    input  wire        shadow_service_i,
    input  wire        shadow_restart_i,
    output wire        rst_o,
    output wire        mismatch_o,
    output wire        idle_o
);
  wire clk_i;

  weft_sim_clock clock (
      .tick_i(tick_i),
      .clk_o (clk_i)
  );
  weft_omega_shadow_check check (.*);
endmodule
