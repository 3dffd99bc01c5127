// CRC-16/IBM-3740: polynomial 0x1021, most significant bit first, a byte at a time.
// A CRC followed by its own high byte is shifted left by eight, which the link relies on.
package weft_crc_pkg;
  localparam [15:0] CRC16_INITIAL = 16'hffff;

  function automatic [15:0] crc16(input [15:0] crc, input [7:0] data);
    reg [7:0] feedback;
    begin
      feedback = crc[15:8] ^ data;
      feedback = feedback ^ (feedback >> 4);
      crc16 = (crc << 8) ^ (16'(feedback) << 12) ^ (16'(feedback) << 5) ^ 16'(feedback);
    end
  endfunction
endpackage
