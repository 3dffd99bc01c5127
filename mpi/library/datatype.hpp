// Datatypes, and the predefined operations on them.
#pragma once

#include <cstddef>
#include <span>

#include "buffer.hpp"
#include "handles.hpp"

namespace weft::mpi {

struct Datatype {
  std::size_t size = 0;    // without padding
  std::size_t extent = 0;  // with it
  // Applies a predefined operation to arrays as they lie in memory. False, even for empty ones, if
  // it is not defined.
  bool (*combine)(MPI_Op op, const std::byte* earlier, std::span<std::byte> later) = nullptr;
  PairLayout pair{};  // if it is made of pairs
  bool committed = true;

  // The `count` elements that begin `offset` elements from `data`.
  Buffer buffer(const void* data, int count, std::ptrdiff_t offset = 0) const;
};

Handles<Datatype> predefined_datatypes();

}  // namespace weft::mpi
