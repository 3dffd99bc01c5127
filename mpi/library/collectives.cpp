// The collectives that move data without combining it.
#include "collectives.hpp"

#include "requests.hpp"

namespace weft::mpi {
namespace {

// A piece for each rank: `count` elements each, or else as `counts` and `offsets` say.
struct Layout {
  const void* data = nullptr;
  MPI_Datatype type = MPI_DATATYPE_NULL;
  std::optional<int> count{};
  const int* counts = nullptr;
  const int* offsets = nullptr;

  std::vector<Buffer> pieces(Rank& self, int ranks) const {
    const Datatype& element = self.datatypes.at(type);
    if (!count) {
      pointee(counts, "the list of counts");
      pointee(offsets, "the list of displacements");
    }
    std::vector<Buffer> buffers(ranks);
    for (std::ptrdiff_t rank = 0; rank < ranks; ++rank) {
      buffers[rank] = count ? element.buffer(data, *count, rank * *count)
                            : element.buffer(data, counts[rank], offsets[rank]);
    }
    return buffers;
  }
};

// One rank's own piece.
struct Own {
  const void* data = nullptr;
  int count = 0;
  MPI_Datatype type = MPI_DATATYPE_NULL;

  // `all` is empty where MPI_IN_PLACE is not allowed.
  Buffer piece(Rank& self, const std::vector<Buffer>& all, int rank) const {
    return data == MPI_IN_PLACE && !all.empty() ? all[rank] : self.buffer(data, count, type);
  }
};

// With no root, every rank gathers.
int gather(const char* function, const Own& out, const Layout& in, std::optional<int> root,
           MPI_Comm handle) {
  return guard(function, [&](Rank& self) {
    const Communicator& comm = *self.communicator(handle);
    std::vector<Buffer> buffers;
    if (!root || checked_root(*root, comm) == comm.rank) buffers = in.pieces(self, comm.size());
    store(exchange(self, comm, root ? Exchange::kGather : Exchange::kAllGather, root.value_or(0),
                   {out.piece(self, buffers, comm.rank)}),
          buffers);
  });
}

int scatter(const char* function, const Layout& out, const Own& in, int root, MPI_Comm handle) {
  return guard(function, [&](Rank& self) {
    const Communicator& comm = *self.communicator(handle);
    std::vector<Buffer> pieces;
    if (checked_root(root, comm) == comm.rank) pieces = out.pieces(self, comm.size());
    const Buffer buffer = in.piece(self, pieces, comm.rank);
    const std::vector<Piece> own = exchange(self, comm, Exchange::kScatter, root, pieces);
    if (in.data != MPI_IN_PLACE) store(own, {buffer}, root);
  });
}

int all_to_all(const char* function, const Layout& out, const Layout& in, MPI_Comm handle) {
  return guard(function, [&](Rank& self) {
    const Communicator& comm = *self.communicator(handle);
    const std::vector<Buffer> buffers = in.pieces(self, comm.size());
    const auto pieces = out.data == MPI_IN_PLACE ? buffers : out.pieces(self, comm.size());
    store(exchange(self, comm, Exchange::kAllToAll, 0, pieces), buffers);
  });
}

}  // namespace

std::vector<Piece> exchange(Rank& self, const Communicator& comm, Exchange which, int root,
                            const std::vector<Buffer>& pieces, const Combine& combine) {
  Frame call = self.connection.begin(Call::kCollective);
  call.put(Collective{which, comm.collective_context(), root});
  call.put_numbers(comm.members).put(pieces.size());
  for (const Buffer& piece : pieces) piece.put_in(call);
  Frame results = self.connection.ask(call, combine);
  fill_freed_receives(self);
  std::vector<Piece> given;
  for (const PieceView piece : results.take_pieces())
    given.emplace_back(piece.begin(), piece.end());
  return given;
}

void store(const std::vector<Piece>& pieces, const std::vector<Buffer>& buffers, int first_source) {
  for (std::size_t i = 0; i < buffers.size(); ++i) buffers[i].fill(pieces[i]);
  for (int i = 0; i < std::ssize(buffers); ++i) {
    if (pieces[i].size() <= buffers[i].size()) continue;
    throw truncation(pieces[i].size(), buffers[i].size(), first_source + i);
  }
}

int checked_root(int root, const Communicator& comm) {
  return checked_rank(root, comm.size(), "root", MPI_ERR_ROOT);
}

extern "C" {

int MPI_Barrier(MPI_Comm comm) {
  return guard(__func__, [&](Rank& self) {
    exchange(self, *self.communicator(comm), Exchange::kBarrier, 0, {});
  });
}

int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  return guard(__func__, [&](Rank& self) {
    const Communicator& group = *self.communicator(comm);
    const Buffer buffer = self.buffer(data, count, type);
    if (checked_root(root, group) == group.rank) {
      exchange(self, group, Exchange::kBroadcast, root, {buffer});
    } else {
      store(exchange(self, group, Exchange::kBroadcast, root, {Buffer{}}), {buffer}, root);
    }
  });
}

int MPI_Gather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
               MPI_Datatype in_type, int root, MPI_Comm comm) {
  return gather(__func__, {out, out_count, out_type}, {in, in_type, in_count}, root, comm);
}

int MPI_Gatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                const int* in_counts, const int* in_offsets, MPI_Datatype in_type, int root,
                MPI_Comm comm) {
  return gather(__func__, {out, out_count, out_type}, {in, in_type, {}, in_counts, in_offsets},
                root, comm);
}

int MPI_Allgather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                  MPI_Datatype in_type, MPI_Comm comm) {
  return gather(__func__, {out, out_count, out_type}, {in, in_type, in_count}, std::nullopt, comm);
}

int MPI_Allgatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                   const int* in_counts, const int* in_offsets, MPI_Datatype in_type,
                   MPI_Comm comm) {
  return gather(__func__, {out, out_count, out_type}, {in, in_type, {}, in_counts, in_offsets},
                std::nullopt, comm);
}

int MPI_Scatter(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                MPI_Datatype in_type, int root, MPI_Comm comm) {
  return scatter(__func__, {out, out_type, out_count}, {in, in_count, in_type}, root, comm);
}

int MPI_Scatterv(const void* out, const int* out_counts, const int* out_offsets,
                 MPI_Datatype out_type, void* in, int in_count, MPI_Datatype in_type, int root,
                 MPI_Comm comm) {
  return scatter(__func__, {out, out_type, {}, out_counts, out_offsets}, {in, in_count, in_type},
                 root, comm);
}

int MPI_Alltoall(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                 MPI_Datatype in_type, MPI_Comm comm) {
  return all_to_all(__func__, {out, out_type, out_count}, {in, in_type, in_count}, comm);
}

int MPI_Alltoallv(const void* out, const int* out_counts, const int* out_offsets,
                  MPI_Datatype out_type, void* in, const int* in_counts, const int* in_offsets,
                  MPI_Datatype in_type, MPI_Comm comm) {
  return all_to_all(__func__, {out, out_type, {}, out_counts, out_offsets},
                    {in, in_type, {}, in_counts, in_offsets}, comm);
}

}  // extern "C"
}  // namespace weft::mpi
