// The collectives that move a piece for each rank. Short pieces are packed together and relayed, in
// a logarithmic number of steps. A long one is sent direct, and only a marker is relayed.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "collective.hpp"

namespace weft {
namespace {

using driver::Collective;

// What is relayed of a piece: its bytes, or nothing if they go direct.
using Relayed = std::optional<Bytes>;

constexpr std::uint32_t kGoesDirect = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t kLengthBytes = 4;

bool goes_direct(ByteView piece) { return piece.size() > driver::kLongestRelayed; }
Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }
Relayed relayed(ByteView piece) { return goes_direct(piece) ? Relayed{} : copy_of(piece); }

Bytes pack(std::span<const Relayed> pieces) {
  Bytes parcel;
  for (const Relayed& piece : pieces) {
    for (const std::byte byte : driver::encode_word(piece ? piece->size() : kGoesDirect)) {
      parcel.push_back(byte);
    }
    if (piece) parcel.insert(parcel.end(), piece->begin(), piece->end());
  }
  return parcel;
}

void receive_parcel(Collective& call, int from, std::span<Relayed> pieces) {
  const Bytes parcel = call.receive(from).bytes;
  ByteView rest = parcel;
  const auto take = [&](std::size_t count) {
    if (count > rest.size()) call.disagree(from, "the group's members");
    return std::exchange(rest, rest.subspan(count)).first(count);
  };
  for (Relayed& piece : pieces) {
    const std::uint32_t length = driver::decode_word(take(kLengthBytes));
    piece = length == kGoesDirect ? Relayed{} : copy_of(take(length));
  }
  if (!rest.empty()) call.disagree(from, "the group's members");
}

Bytes bytes_from(Collective& call, int from, Relayed& piece) {
  return piece ? std::move(*piece) : call.receive(from, Collective::kDirect).bytes;
}

std::span<Relayed> run_of(std::vector<Relayed>& pieces, const driver::Tree::Run& run) {
  return std::span{pieces}.subspan(run.first, run.count);
}

void check_one_each(const Group& group, const std::vector<ByteView>& pieces) {
  if (std::ssize(pieces) == group.size()) return;
  throw UsageError{fmt::format("a group of {} needs a piece for each rank, not {} pieces",
                               group.size(), pieces.size())};
}

}  // namespace

std::vector<Bytes> Group::gather(int root, ByteView piece, Timeout timeout) {
  Collective call{*this, Collective::kGather, timeout, root};
  const driver::Tree tree = call.tree();
  std::vector<Relayed> pieces(size());
  pieces[rank_] = tree.parent ? relayed(piece) : copy_of(piece);
  for (auto child = tree.children.rbegin(); child != tree.children.rend(); ++child) {
    receive_parcel(call, child->leader, run_of(pieces, *child));
  }

  std::vector<Bytes> gathered;
  if (tree.parent) {
    call.send(*tree.parent, pack(run_of(pieces, tree.own)));
    if (goes_direct(piece)) call.send(root, piece, Collective::kDirect);
  } else {
    for (int from = 0; from < size(); ++from) {
      gathered.push_back(bytes_from(call, from, pieces[from]));
    }
  }
  call.finish();
  return gathered;
}

Bytes driver::scatter_from_root(Collective& call, const std::vector<ByteView>& pieces) {
  const driver::Tree tree = call.tree();
  std::vector<Relayed> held(call.size);
  if (tree.parent) {
    receive_parcel(call, *tree.parent, run_of(held, tree.own));
  } else {
    std::ranges::transform(pieces, held.begin(), relayed);
    held[call.root] = copy_of(pieces[call.root]);
  }
  for (const auto& child : tree.children) call.send_first(child.leader, pack(run_of(held, child)));

  // Several sends at once keep the link busy, but each needs driver memory, so there is a limit.
  const std::size_t window = call.engine.memory.offered.extent().bytes / 4;
  std::size_t under_way = 0;
  for (int to = 0; call.rank == call.root && to < call.size; ++to) {
    if (held[to]) continue;
    if ((under_way += pieces[to].size()) > window) {
      call.wait_for_sends();
      under_way = pieces[to].size();
    }
    call.send(to, pieces[to], Collective::kDirect);
  }
  return bytes_from(call, call.root, held[call.rank]);
}

Bytes Group::scatter(int root, const std::vector<ByteView>& pieces, Timeout timeout) {
  if (rank_ == root) check_one_each(*this, pieces);
  Collective call{*this, Collective::kScatter, timeout, root};
  Bytes own = scatter_from_root(call, pieces);
  call.finish();
  return own;
}

// Bruck's algorithm: each step doubles the run of pieces that a member holds, starting from its
// own. No piece reaches a member twice, so even long ones are relayed.
std::vector<Bytes> Group::all_gather(ByteView piece, Timeout timeout) {
  Collective call{*this, Collective::kAllGather, timeout};
  std::vector<Relayed> held(size());
  held.front() = copy_of(piece);
  for (int have = 1; have < size(); have *= 2) {
    const int count = std::min(have, size() - have);
    const Bytes parcel = pack(std::span{held}.first(count));
    call.send(call.ahead(-have), parcel);
    receive_parcel(call, call.ahead(have), std::span{held}.subspan(have, count));
    if (parcel.size() > firmware::kPacketPayload) call.wait_for_sends();
  }
  call.finish();

  std::vector<Bytes> gathered(size());
  for (int places = 0; places < size(); ++places) {
    gathered[call.ahead(places)] = std::move(held[places]).value();
  }
  return gathered;
}

// Bruck's algorithm: a piece that must travel d ranks takes one step for each set bit of d.
std::vector<Bytes> Group::all_to_all(const std::vector<ByteView>& pieces, Timeout timeout) {
  check_one_each(*this, pieces);
  Collective call{*this, Collective::kAllToAll, timeout};
  std::vector<Relayed> by_places(size());
  by_places.front() = copy_of(pieces[rank_]);
  for (int places = 1; places < size(); ++places) {
    by_places[places] = relayed(pieces[call.ahead(places)]);
  }
  for (int bit = 1; bit < size(); bit *= 2) {
    std::vector<Relayed> moving;
    for (int places = bit; places < size(); places = (places + 1) | bit) {
      moving.push_back(std::move(by_places[places]));
    }
    call.send(call.ahead(bit), pack(moving));
    receive_parcel(call, call.ahead(-bit), moving);
    auto arrived = moving.begin();
    for (int places = bit; places < size(); places = (places + 1) | bit) {
      by_places[places] = std::move(*arrived++);
    }
  }

  // In each of these steps, no two members send to the same one.
  std::vector<Bytes> received(size());
  for (int places = 0; places < size(); ++places) {
    const int to = call.ahead(places);
    const int from = call.ahead(-places);
    if (to != rank_ && goes_direct(pieces[to])) call.send(to, pieces[to], Collective::kDirect);
    received[from] = bytes_from(call, from, by_places[places]);
    if (pieces[to].size() > firmware::kPacketPayload) call.wait_for_sends();
  }
  call.finish();
  return received;
}

}  // namespace weft
