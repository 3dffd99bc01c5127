#include "buffer.hpp"

namespace weft::mpi {

std::size_t Buffer::offset_of(std::size_t data_byte) const {
  const std::size_t pair_start = data_byte / pair_.data_bytes() * pair_.extent;
  const std::size_t within = data_byte % pair_.data_bytes();
  if (within < pair_.value_bytes) return pair_start + within;
  return pair_start + pair_.index_offset + (within - pair_.value_bytes);
}

void Buffer::put_in(Frame& frame) const {
  if (pair_.has_padding()) {
    frame.put_bytes(packed());
  } else {
    frame.put_bytes({first_, bytes_});
  }
}

Piece Buffer::packed() const {
  if (!pair_.has_padding()) return {first_, first_ + bytes_};
  Piece bytes(bytes_);
  for (std::size_t i = 0; i < bytes_; ++i) bytes[i] = first_[offset_of(i)];
  return bytes;
}

void Buffer::fill(PieceView bytes) const {
  const std::size_t count = std::min(bytes.size(), bytes_);
  if (pair_.has_padding()) {
    for (std::size_t i = 0; i < count; ++i) first_[offset_of(i)] = bytes[i];
  } else {
    std::copy_n(bytes.begin(), count, first_);
  }
}

}  // namespace weft::mpi
