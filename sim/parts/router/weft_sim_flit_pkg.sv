// The wrappers of the router, the terminal and the gearbox all have these ports, so that one piece
// of C++ serves every model that is built on demand:
//
//   flits_i, credits_o  for each port, the flit that comes in and the credits that go back for it
//   flits_o, credits_i  likewise, the flit that goes out
//   settings_i          32-bit words, of which each wrapper gives the meaning; status_o likewise
//
// A flit is its sideband, and above that its data in whole words, as in weft/sim/flit.hpp.
package weft_sim_flit_pkg;
  // The lowest bit of each field.
  localparam integer VALID = 0;
  localparam integer HEAD = 8;
  localparam integer TAIL = 16;
  localparam integer VC = 24;
  localparam integer DESTINATION = 32;
  localparam integer DRAW = 48;
  localparam integer CREATED = 64;
  localparam integer TAG = 96;
  localparam integer HOPS = 128;
  localparam integer GEARBOX = 144;
  localparam integer DATA = 160;

  localparam integer USER_BITS = 52;  // {hops, tag, the gearbox's eight}

  function automatic [USER_BITS-1:0] user_of(input [DATA-1:0] flit);
    user_of = {flit[HOPS+:12], flit[TAG+:32], flit[GEARBOX+:8]};
  endfunction

  function automatic [DATA-1:0] sideband(input valid, input head, input tail, input [7:0] vc,
                                         input [15:0] destination, input [15:0] draw,
                                         input [31:0] created, input [USER_BITS-1:0] user);
    sideband = {16'(user[7:0]), 16'(user[51:40]), user[39:8], created, draw, destination, vc,
                8'(tail), 8'(head), 8'(valid)};
  endfunction
endpackage
