// For Verilator only: which mutant of the scratch RTL is switched on. Zero is none.
package weft_mutant_pkg;
  int active = $c32("WEFT_START_MODEL()");
endpackage
