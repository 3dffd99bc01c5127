#include <fmt/core.h>

#include <bit>

#include "collective.hpp"

namespace weft {
namespace {

using driver::Collective;

void check_given(const Reduction& reduction) {
  if (!reduction) throw UsageError{"a reduction needs an operation"};
}

Bytes receive_operand(Collective& call, int from, std::size_t bytes) {
  Bytes operand = call.receive(from).bytes;
  if (operand.size() == bytes) return operand;
  call.disagree(from, fmt::format("the size: {} and {} bytes", bytes, operand.size()));
}

// Combines `total` with the result of an adjacent run of ranks, which `from` sends, in rank order.
void combine_from(Collective& call, int from, Bytes& total, const Reduction& reduction) {
  Bytes operand = receive_operand(call, from, total.size());
  if (from > call.rank) std::swap(operand, total);
  reduction(operand, total);
}

struct Prefixes {
  Bytes inclusive;
  Bytes exclusive;
};

Prefixes scan_ranks(Group& group, ByteView bytes, const Reduction& reduction, Timeout timeout,
                    bool wants_exclusive) {
  check_given(reduction);
  Collective call{group, Collective::kScan, timeout};
  Prefixes prefixes{{bytes.begin(), bytes.end()}, {}};
  for (int span = 1; span < call.size; span *= 2) {
    if (call.rank + span < call.size) call.send(call.rank + span, prefixes.inclusive);
    if (call.rank >= span) {
      const Bytes earlier = receive_operand(call, call.rank - span, bytes.size());
      reduction(earlier, prefixes.inclusive);
      if (wants_exclusive && span == 1) prefixes.exclusive = earlier;
      if (wants_exclusive && span > 1) reduction(earlier, prefixes.exclusive);
    }
    if (bytes.size() > firmware::kPacketPayload) call.wait_for_sends();
  }
  call.finish();
  return prefixes;
}

}  // namespace

Bytes Group::reduce(int root, ByteView bytes, const Reduction& reduction, Timeout timeout) {
  check_given(reduction);
  Collective call{*this, Collective::kReduce, timeout, root};
  const driver::Tree tree = call.tree();
  Bytes total{bytes.begin(), bytes.end()};
  for (auto child = tree.children.rbegin(); child != tree.children.rend(); ++child) {
    combine_from(call, child->leader, total, reduction);
  }
  if (tree.parent) call.send(*tree.parent, std::exchange(total, {}));
  call.finish();
  return total;
}

// Recursive doubling, which needs a power of two of active ranks. The lowest ranks pair off to
// reach that number, and the odd one of each pair acts for both. Partners combine the same operands
// in the same order, so all end with the same bits.
Bytes Group::all_reduce(ByteView bytes, const Reduction& reduction, Timeout timeout) {
  check_given(reduction);
  Collective call{*this, Collective::kAllReduce, timeout};
  const auto active = static_cast<int>(std::bit_floor(members_.size()));
  const int pairs = size() - active;
  const bool paired = rank_ < 2 * pairs;
  Bytes total{bytes.begin(), bytes.end()};

  if (paired && rank_ % 2 == 0) {
    call.send(rank_ + 1, total);
    total = receive_operand(call, rank_ + 1, total.size());
  } else {
    if (paired) combine_from(call, rank_ - 1, total, reduction);
    const int index = paired ? rank_ / 2 : rank_ - pairs;
    for (int bit = 1; bit < active; bit *= 2) {
      const int other = index ^ bit;
      const int partner = other < pairs ? 2 * other + 1 : other + pairs;
      call.send(partner, total);
      combine_from(call, partner, total, reduction);
      if (bytes.size() > firmware::kPacketPayload) call.wait_for_sends();
    }
    if (paired) call.send(rank_ - 1, total);
  }
  call.finish();
  return total;
}

Bytes Group::scan(ByteView bytes, const Reduction& reduction, Timeout timeout) {
  return scan_ranks(*this, bytes, reduction, timeout, false).inclusive;
}

Bytes Group::exclusive_scan(ByteView bytes, const Reduction& reduction, Timeout timeout) {
  return scan_ranks(*this, bytes, reduction, timeout, true).exclusive;
}

}  // namespace weft
