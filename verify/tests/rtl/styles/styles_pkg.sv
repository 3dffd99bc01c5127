// Functions that another file calls. Those that run at elaboration must not be mutated.
package styles_pkg;
  function automatic integer doubled(input integer n);
    doubled = n + n;
  endfunction

  function automatic integer width_for(input integer n);
    width_for = doubled(n) - 2;
  endfunction

  function automatic logic both(input logic p, input logic q);
    return p & q;  // operator term term
  endfunction
endpackage
