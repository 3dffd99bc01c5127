// The collectives that combine data. Operations run here, since a program may bring its own.
#include <climits>

#include "collectives.hpp"

namespace weft::mpi {
namespace {

// The operation, for operands laid out as in the program's memory.
Combine operation_on_arrays(Rank& self, MPI_Datatype type, MPI_Op op) {
  const Datatype element = self.datatypes.at(type);
  if (MPI_User_function* function = self.operations.at(op)) {
    return [=](Piece& earlier, Piece& later) {
      if (later.empty()) return;
      int count = static_cast<int>(later.size() / element.extent);
      MPI_Datatype handle = type;
      function(earlier.data(), later.data(), &count, &handle);
    };
  }
  if (!element.combine(op, nullptr, {})) {
    throw Error{MPI_ERR_OP, "the operation is not defined for this datatype"};
  }
  return [=](Piece& earlier, Piece& later) { element.combine(op, earlier.data(), later); };
}

// The operation, for operands packed as they are sent, without padding.
Combine operation_on(Rank& self, MPI_Datatype type, MPI_Op op) {
  Combine on_arrays = operation_on_arrays(self, type, op);
  const PairLayout pair = self.datatypes.at(type).pair;
  if (!pair.has_padding()) return on_arrays;
  return [=](Piece& earlier, Piece& later) {
    const std::size_t pairs = later.size() / pair.data_bytes();
    Piece left(pairs * pair.extent);
    Piece right(pairs * pair.extent);
    const auto data_in = [&](Piece& array) {
      return Buffer{array.data(), pairs * pair.data_bytes(), pair};
    };
    data_in(left).fill(earlier);
    data_in(right).fill(later);
    on_arrays(left, right);
    std::ranges::copy(data_in(right).packed(), later.begin());
  };
}

Buffer piece_of_sizes(std::span<std::size_t> sizes) {
  return {std::as_writable_bytes(sizes).data(), sizes.size_bytes()};
}

// MPI's operations, a program's own too, combine element by element, so the driver may split them.
std::vector<Piece> exchange_and_combine(Rank& self, const Communicator& comm, Exchange which,
                                        int root, const Buffer& operand, MPI_Datatype type,
                                        MPI_Op op, std::span<std::size_t> result_bytes = {}) {
  std::size_t element_bytes = self.datatypes.at(type).size;
  return exchange(self, comm, which, root,
                  {operand, piece_of_sizes({&element_bytes, 1}), piece_of_sizes(result_bytes)},
                  operation_on(self, type, op));
}

int reduce(const char* function, Exchange which, const void* out, void* in, int count,
           MPI_Datatype type, MPI_Op op, int root, MPI_Comm handle) {
  return guard(function, [&](Rank& self) {
    const Communicator& comm = *self.communicator(handle);
    const bool has_buffer = checked_root(root, comm) == comm.rank || which != Exchange::kReduce;
    const bool has_result = has_buffer && (which != Exchange::kExclusiveScan || comm.rank > 0);
    const Buffer operand = self.buffer(out == MPI_IN_PLACE && has_buffer ? in : out, count, type);
    std::vector<Buffer> result;
    if (has_result) result = {self.buffer(in, count, type)};
    store(exchange_and_combine(self, comm, which, root, operand, type, op), result);
  });
}

void reduce_and_scatter(Rank& self, const Communicator& comm, const void* out, void* in,
                        const std::vector<int>& counts, MPI_Datatype type, MPI_Op op) {
  std::int64_t total = 0;
  for (const int count : counts) total += checked_count(count);
  if (total > INT_MAX) throw Error{MPI_ERR_COUNT, "the counts add up to more than an int holds"};
  const Buffer operand = self.buffer(out == MPI_IN_PLACE ? in : out, static_cast<int>(total), type);
  const Buffer result = self.buffer(in, counts[comm.rank], type);

  std::vector<std::size_t> result_bytes(counts.begin(), counts.end());
  for (std::size_t& bytes : result_bytes) bytes *= self.datatypes.at(type).size;
  store(exchange_and_combine(self, comm, Exchange::kReduceScatter, 0, operand, type, op,
                             result_bytes),
        {result});
}

}  // namespace

extern "C" {

int MPI_Reduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm) {
  return reduce(__func__, Exchange::kReduce, out, in, count, type, op, root, comm);
}

int MPI_Allreduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm) {
  return reduce(__func__, Exchange::kAllReduce, out, in, count, type, op, 0, comm);
}

int MPI_Scan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  return reduce(__func__, Exchange::kScan, out, in, count, type, op, 0, comm);
}

int MPI_Exscan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  return reduce(__func__, Exchange::kExclusiveScan, out, in, count, type, op, 0, comm);
}

int MPI_Reduce_scatter(const void* out, void* in, const int* counts, MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm) {
  return guard(__func__, [&](Rank& self) {
    const Communicator& group = *self.communicator(comm);
    pointee(counts, "the list of counts");
    reduce_and_scatter(self, group, out, in, {counts, counts + group.size()}, type, op);
  });
}

int MPI_Reduce_scatter_block(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                             MPI_Comm comm) {
  return guard(__func__, [&](Rank& self) {
    const Communicator& group = *self.communicator(comm);
    reduce_and_scatter(self, group, out, in, std::vector<int>(group.size(), count), type, op);
  });
}

int MPI_Reduce_local(const void* earlier, void* later, int count, MPI_Datatype type, MPI_Op op) {
  return guard(__func__, [&](Rank& self) {
    const Buffer left = self.buffer(earlier, count, type);
    const Buffer right = self.buffer(later, count, type);
    Piece operand = left.packed();
    Piece result = right.packed();
    operation_on(self, type, op)(operand, result);
    right.fill(result);
  });
}

// The driver combines in the order of ranks, so no operation need commute.
int MPI_Op_create(MPI_User_function* function, int /*commutes*/, MPI_Op* op) {
  return guard(__func__, [&](Rank& self) {
    pointee(op) = self.operations.add(&pointee(function, "the function"));
  });
}

int MPI_Op_free(MPI_Op* op) {
  return guard(__func__, [&](Rank& self) { self.operations.free(pointee(op)); });
}

}  // extern "C"
}  // namespace weft::mpi
