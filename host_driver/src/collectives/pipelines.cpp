#include "pipelines.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace weft::driver {
namespace {

// Enough to keep the link busy. More would only hold memory and put off the first receive.
constexpr std::size_t kSendsUnderWay = 4;

// A segment is held in the memory that regions share, of which the program may have left little.
void make_room_to_send(Collective& call) {
  call.wait_for_sends(kSendsUnderWay - 1);
  if (!call.engine.memory.general.try_allocate(firmware::kPacketPayload)) call.wait_for_sends();
}

std::vector<WritableBytes> cut(WritableBytes bytes, std::size_t segment) {
  std::vector<WritableBytes> segments;
  for (std::size_t at = 0; at < bytes.size(); at += segment) {
    segments.push_back(bytes.subspan(at, std::min(segment, bytes.size() - at)));
  }
  return segments;
}

// One member's view of a binary tree below the root. The other members have the places 1 to `last`
// in order, and a place's height is its count of trailing zeros, so the odd places are leaves.
// Shifting the members by a place gives a second tree, whose inner nodes are leaves of the first.
struct InOrderTree {
  InOrderTree(const Collective& call, int shift) {
    const int last = call.size - 1;
    const auto rank_at = [&](int place) {
      return (call.root + 1 + (place - 1 + shift) % last) % call.size;
    };
    const auto link = [&](int from, int to) {
      if (from == call.rank) children.push_back(to);
      if (to == call.rank) parent = from;
    };
    link(call.root, rank_at(static_cast<int>(std::bit_floor<unsigned>(last))));
    for (int place = 2; place <= last; place += 2) {
      int reach = (place & -place) / 2;
      link(rank_at(place), rank_at(place - reach));
      while (place + reach > last) reach /= 2;
      if (reach > 0) link(rank_at(place), rank_at(place + reach));
    }
  }

  std::optional<int> parent;
  std::vector<int> children;
};

}  // namespace

// The segments go down two trees by turns. A member passes on only one tree's, to two children at
// most, so it sends no more than it receives. A member's two parents differ, so segments that share
// a tag cannot be mistaken for each other.
void broadcast_in_segments(Collective& call, WritableBytes bytes) {
  const std::array trees = {InOrderTree{call, 0}, InOrderTree{call, 1}};
  const std::vector<WritableBytes> segments = cut(bytes, kSegmentBytes);
  std::vector<Pending<Message>> receives(segments.size());
  for (std::size_t i = 0; call.rank != call.root && i < segments.size(); ++i) {
    receives[i] = call.start_receive(*trees[i % 2].parent, Collective::kDirect);
  }
  const auto collect = [&](std::size_t i) {
    if (!receives[i].active()) return;
    const int parent = *trees[i % 2].parent;
    const Message segment = call.wait_for(receives[i], parent);
    if (segment.bytes.size() != segments[i].size()) call.disagree(parent, "the group's members");
    std::ranges::copy(segment.bytes, segments[i].begin());
  };
  for (std::size_t i = 0; i < segments.size(); ++i) {
    for (const int child : trees[i % 2].children) {
      collect(i);
      make_room_to_send(call);
      call.send(child, segments[i], Collective::kDirect);
    }
  }
  for (std::size_t i = 0; i < segments.size(); ++i) collect(i);
}

// Each rank adds its operand to the prefix from the rank below, and passes that to the rank above.
Prefixes scan_in_segments(Collective& call, const SplitOperand& operand) {
  const bool first = call.rank == 0;
  const bool last = call.rank + 1 == call.size;
  const std::size_t elements = kSegmentBytes / operand.element_bytes;
  Prefixes prefixes{{operand.bytes.begin(), operand.bytes.end()}, {}};
  const std::vector<WritableBytes> segments =
      cut(prefixes.inclusive, std::max<std::size_t>(elements, 1) * operand.element_bytes);
  const Collective::Mark mark = operand.mark();
  for (const WritableBytes segment : segments) {
    if (!first) {
      const Bytes earlier =
          operand_in(call, call.rank - 1, call.receive(call.rank - 1), segment.size(), mark);
      operand.reduction(earlier, segment);
      prefixes.exclusive.insert(prefixes.exclusive.end(), earlier.begin(), earlier.end());
    }
    if (last) continue;
    make_room_to_send(call);
    call.send(call.rank + 1, segment, Collective::kRelayed, mark);
  }
  return prefixes;
}

}  // namespace weft::driver
