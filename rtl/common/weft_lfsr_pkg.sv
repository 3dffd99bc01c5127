// Counters that step through 2**bits - 1 values in a fixed, scrambled order, for one gate instead
// of an adder. `bits` is 2 to 10, and the value's upper bits are zero.
package weft_lfsr_pkg;
  localparam [9:0] FIRST = 10'd1;
  localparam [9:0] LAST = 10'd2;  // steps to FIRST

  // Feedback masks of maximal-length Galois registers, from 10 bits down to 2.
  localparam [89:0] TAPS = {
    10'h240, 10'h110, 10'h0b8, 10'h060, 10'h030, 10'h014, 10'h00c, 10'h006, 10'h003
  };

  function automatic [9:0] step(input [9:0] value, input [9:0] taps);
    step = (value >> 1) ^ (taps & {10{value[0]}});
  endfunction
endpackage
