// Making communicators, and asking about them.
#include <array>
#include <climits>
#include <set>

#include "collectives.hpp"
#include "groups.hpp"

namespace weft::mpi {
namespace {

using TwoInts = std::array<int, 2>;

Buffer buffer_of(TwoInts& pair) { return {reinterpret_cast<std::byte*>(pair.data()), sizeof pair}; }

TwoInts two_ints_in(const Piece& piece) {
  TwoInts pair{};
  store({piece}, {buffer_of(pair)});
  return pair;
}

// The lowest number that is free at every member. Each round finds the highest and the lowest of
// their proposals.
int agree_on_number(Rank& self, const Communicator& comm) {
  const Combine greater = [](Piece& earlier, Piece& later) {
    Rank::get().datatypes.at(MPI_INT).combine(MPI_MAX, earlier.data(), later);
  };
  for (int number = kFirstFreeNumber;;) {
    while (!self.communicators_by_number[number].expired()) ++number;
    TwoInts proposal{number, -number};
    const auto [highest, negated_lowest] = two_ints_in(
        exchange(self, comm, Exchange::kAllReduce, 0, {buffer_of(proposal)}, greater).front());
    if (highest >= kCommunicatorNumbers) {
      throw Error{MPI_ERR_OTHER, "there are too many communicators; free some"};
    }
    if (highest == -negated_lowest) return highest;
    number = highest;
  }
}

// Every member of `makers` calls it. Those that are not among their `members` get MPI_COMM_NULL.
MPI_Comm make_communicator(Rank& self, const Communicator& makers, const Members& members) {
  const int number = agree_on_number(self, makers);
  const int rank = place_of(self.job.rank, members);
  if (rank == MPI_UNDEFINED) return MPI_COMM_NULL;
  const auto made =
      std::make_shared<Communicator>(Communicator{members, rank, number, makers.on_error});
  self.communicators_by_number[number] = made;
  return self.communicators.add(made);
}

const Members& subgroup(Rank& self, const Communicator& comm, MPI_Group group) {
  const Members& members = self.groups.at(group);
  if (difference(members, comm.members).empty()) return members;
  throw Error{MPI_ERR_GROUP, "the group has members that the communicator has not"};
}

Members members_of_color(Rank& self, const Communicator& comm, int color, int key) {
  TwoInts own{color, key};
  const std::vector<Piece> all = exchange(self, comm, Exchange::kAllGather, 0, {buffer_of(own)});
  std::set<TwoInts> keys_and_ranks;
  for (int rank = 0; rank < comm.size() && color != MPI_UNDEFINED; ++rank) {
    const auto [its_color, its_key] = two_ints_in(all[rank]);
    if (its_color == color) keys_and_ranks.insert({its_key, rank});
  }
  Members members;
  for (const auto& [its_key, rank] : keys_and_ranks) members.push_back(comm.members[rank]);
  return members;
}

}  // namespace

extern "C" {

int MPI_Comm_rank(MPI_Comm comm, int* rank) {
  return guard(__func__, [&](Rank& self) { pointee(rank) = self.communicator(comm)->rank; });
}

int MPI_Comm_size(MPI_Comm comm, int* size) {
  return guard(__func__, [&](Rank& self) { pointee(size) = self.communicator(comm)->size(); });
}

int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int* result) {
  return guard(__func__, [&](Rank& self) {
    const Members& others = self.communicator(second)->members;
    const int groups = compare(self.communicator(first)->members, others);
    pointee(result) = groups == MPI_IDENT && first != second ? MPI_CONGRUENT : groups;
  });
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* made) {
  return guard(__func__, [&](Rank& self) {
    const Communicator& parent = *self.communicator(comm);
    pointee(made) = make_communicator(self, parent, parent.members);
  });
}

int MPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm* made) {
  return guard(__func__, [&](Rank& self) {
    const Communicator& parent = *self.communicator(comm);
    if (color < 0 && color != MPI_UNDEFINED) {
      throw Error{MPI_ERR_ARG, "a color is MPI_UNDEFINED, 0 or more, not " + std::to_string(color)};
    }
    pointee(made) = make_communicator(self, parent, members_of_color(self, parent, color, key));
  });
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* made) {
  return guard(__func__, [&](Rank& self) {
    const Communicator& parent = *self.communicator(comm);
    pointee(made) = make_communicator(self, parent, subgroup(self, parent, group));
  });
}

// The tag only tells concurrent threads' calls apart.
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int /*tag*/, MPI_Comm* made) {
  return guard(__func__, [&](Rank& self) {
    const Communicator& parent = *self.communicator(comm);
    const Members& members = subgroup(self, parent, group);
    const Communicator makers{members, place_of(self.job.rank, members), kSetUpNumber,
                              parent.on_error};
    pointee(made) =
        makers.rank == MPI_UNDEFINED ? MPI_COMM_NULL : make_communicator(self, makers, members);
  });
}

int MPI_Comm_free(MPI_Comm* comm) {
  return guard(__func__, [&](Rank& self) {
    self.communicator(pointee(comm));
    self.communicators.free(*comm);
  });
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group* group) {
  return guard(__func__, [&](Rank& self) {
    pointee(group) = make_group(self, self.communicator(comm)->members);
  });
}

int MPI_Comm_get_attr(MPI_Comm comm, int key, void* value, int* flag) {
  return guard(__func__, [&](Rank& self) {
    static std::array<int, 4> attributes{INT_MAX, MPI_PROC_NULL, MPI_ANY_SOURCE, 1};  // by key
    self.communicator(comm);
    if (key < MPI_TAG_UB || key > MPI_WTIME_IS_GLOBAL) {
      throw Error{MPI_ERR_KEYVAL, "the key is not a predefined one"};
    }
    pointee(static_cast<int**>(value)) = &attributes[key - MPI_TAG_UB];
    pointee(flag) = 1;
  });
}

}  // extern "C"
}  // namespace weft::mpi
