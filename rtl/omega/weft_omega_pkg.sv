// The element's service registers. docs/element.md describes them.
package weft_omega_pkg;
  localparam [5:0] IDENTITY = 6'h00;
  localparam [5:0] CONTROL = 6'h01;
  localparam [5:0] RESTART = 6'h02;
  localparam [5:0] QUEUE_LIMIT = 6'h03;
  localparam [5:0] QUEUE_USED = 6'h04;
  localparam [5:0] TIMEOUT = 6'h05;
  localparam [5:0] OUTPUTS = 6'h06;
  localparam [5:0] LINKS = 6'h07;
  localparam [5:0] INPUT_ERRORS = 6'h08;
  localparam [5:0] OUTPUT_ERRORS = 6'h09;
  localparam [5:0] TIMED_OUT = 6'h0a;
  localparam [5:0] FORBIDDEN_TURNS = 6'h10;  // eight
  localparam [5:0] COUNTERS = 6'h20;  // eight each: routed, refused, link errors

  localparam [15:0] ELEMENT_IDENTITY = 16'he101;  // an element, register map 1
endpackage
