// A program's array, as the bytes that travel.
#pragma once

#include <cstddef>

#include "protocol/frame.hpp"

namespace weft::mpi {

// Where the data lies in a pair such as MPI_DOUBLE_INT: its value first, and its int at
// `index_offset`. The rest of its extent is padding, in which a program may keep other things.
struct PairLayout {
  std::size_t value_bytes = 0;
  std::size_t index_offset = 0;
  std::size_t extent = 0;

  std::size_t data_bytes() const { return value_bytes + sizeof(int); }
  bool has_padding() const { return extent > data_bytes(); }
};

// Padding is never read, sent or written.
class Buffer {
 public:
  Buffer() = default;
  // `bytes` leaves out the padding. The default layout is that of every type which has none.
  Buffer(std::byte* first, std::size_t bytes, PairLayout pair = {})
      : first_{first}, bytes_{bytes}, pair_{pair} {}

  std::size_t size() const { return bytes_; }

  void put_in(Frame& frame) const;  // as Frame::put_bytes() does
  Piece packed() const;
  void fill(PieceView bytes) const;  // with as many as fit

 private:
  std::size_t offset_of(std::size_t data_byte) const;

  std::byte* first_ = nullptr;
  std::size_t bytes_ = 0;
  PairLayout pair_;
};

}  // namespace weft::mpi
