#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "crossovers.hpp"
#include "halving.hpp"
#include "pipelines.hpp"

namespace weft {
namespace {

using driver::Collective;
using driver::Prefixes;

void check_given(const Reduction& reduction) {
  if (!reduction) throw UsageError{"a reduction needs an operation"};
}

Bytes receive_operand(Collective& call, int from, std::size_t bytes) {
  return operand_in(call, from, call.receive(from), bytes);
}

// Combines `total` with the result of an adjacent run of ranks, which `from` sends, in rank order.
void combine_from(Collective& call, int from, Bytes& total, const Reduction& reduction) {
  Bytes operand = receive_operand(call, from, total.size());
  if (from > call.rank) std::swap(operand, total);
  reduction(operand, total);
}

Bytes reduce_up_tree(Collective& call, ByteView bytes, const Reduction& reduction) {
  const driver::Tree tree = call.tree();
  Bytes total{bytes.begin(), bytes.end()};
  for (auto child = tree.children.rbegin(); child != tree.children.rend(); ++child) {
    combine_from(call, child->leader, total, reduction);
  }
  if (tree.parent) call.send(*tree.parent, std::exchange(total, {}));
  return total;
}

// The first ranks of the runs that a Tree has after as many halvings as leave no run empty, and
// then the group's size. The runs are a power of two in number, and have one or two ranks each.
std::vector<int> pair_off(int size) {
  std::vector<int> firsts(std::bit_floor<unsigned>(size) + 1);
  firsts.back() = size;
  for (std::size_t width = firsts.size() - 1; width > 1; width /= 2) {
    for (std::size_t at = 0; at + 1 < firsts.size(); at += width) {
      firsts[at + width / 2] = firsts[at] + driver::lower_half(firsts[at + width] - firsts[at]);
    }
  }
  return firsts;
}

// Recursive doubling needs a power of two of active ranks, so the first of each pair acts for both.
// Partners combine the same operands in the same order, so all end with the same bits.
Bytes all_reduce_by_doubling(Collective& call, ByteView bytes, const Reduction& reduction) {
  const std::vector<int> firsts = pair_off(call.size);
  const std::size_t run = std::ranges::upper_bound(firsts, call.rank) - firsts.begin() - 1;
  if (call.rank != firsts[run]) {
    call.send(firsts[run], bytes);
    return receive_operand(call, firsts[run], bytes.size());
  }
  const bool paired = firsts[run + 1] > call.rank + 1;
  Bytes total{bytes.begin(), bytes.end()};
  if (paired) combine_from(call, call.rank + 1, total, reduction);
  for (std::size_t bit = 1; bit + 1 < firsts.size(); bit *= 2) {
    const int partner = firsts[run ^ bit];
    call.send(partner, total);
    combine_from(call, partner, total, reduction);
    if (bytes.size() > firmware::kPacketPayload) call.wait_for_sends();
  }
  if (paired) call.send(call.rank + 1, total);
  return total;
}

void check_pieces(const Group& group, std::size_t bytes,
                  const std::vector<std::size_t>& piece_bytes) {
  if (std::ssize(piece_bytes) != group.size()) {
    throw UsageError{fmt::format("a group of {} needs a piece for each rank, not {} pieces",
                                 group.size(), piece_bytes.size())};
  }
  std::size_t total = 0;
  for (const std::size_t piece : piece_bytes) total += std::min(piece, bytes + 1);  // cannot wrap
  if (total == bytes) return;
  throw UsageError{fmt::format("a reduce-scatter's pieces must add up to its {} bytes", bytes)};
}

Bytes reduce_then_scatter(Collective& call, ByteView bytes,
                          const std::vector<std::size_t>& piece_bytes, const Reduction& reduction) {
  const Bytes total = reduce_up_tree(call, bytes, reduction);
  std::vector<ByteView> pieces;
  ByteView rest = total;
  for (int rank = 0; call.rank == call.root && rank < call.size; ++rank) {
    pieces.push_back(rest.first(piece_bytes[rank]));
    rest = rest.subspan(piece_bytes[rank]);
  }
  Bytes own = scatter_from_root(call, pieces);
  if (own.size() != piece_bytes[call.rank]) call.disagree(call.root, "the sizes of pieces");
  return own;
}

Prefixes scan_by_doubling(Collective& call, ByteView bytes, const Reduction& reduction,
                          bool wants_exclusive) {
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
  return prefixes;
}

Prefixes scan_ranks(Group& group, ByteView bytes, const Reduction& reduction, Timeout timeout,
                    bool wants_exclusive) {
  check_given(reduction);
  Collective call{group, Collective::kScan, timeout};
  const auto split = driver::try_split(bytes, reduction);
  Prefixes prefixes = split && pays_to_split_scan(call.size, *split)
                          ? scan_in_segments(call, *split)
                          : scan_by_doubling(call, bytes, reduction, wants_exclusive);
  call.finish();
  return prefixes;
}

}  // namespace

Bytes Group::reduce(int root, ByteView bytes, const Reduction& reduction, Timeout timeout) {
  check_given(reduction);
  Collective call{*this, Collective::kReduce, timeout, root};
  const auto split = driver::try_split(bytes, reduction);
  Bytes total = split && pays_to_split_reduce(size(), *split)
                    ? reduce_by_halving(call, *split)
                    : reduce_up_tree(call, bytes, reduction);
  call.finish();
  return total;
}

Bytes Group::all_reduce(ByteView bytes, const Reduction& reduction, Timeout timeout) {
  check_given(reduction);
  Collective call{*this, Collective::kAllReduce, timeout};
  const auto split = driver::try_split(bytes, reduction);
  Bytes total = split && pays_to_split_all_reduce(size(), *split)
                    ? all_reduce_by_halving(call, *split)
                    : all_reduce_by_doubling(call, bytes, reduction);
  call.finish();
  return total;
}

Bytes Group::reduce_scatter(ByteView bytes, const std::vector<std::size_t>& piece_bytes,
                            const Reduction& reduction, Timeout timeout) {
  check_given(reduction);
  check_pieces(*this, bytes.size(), piece_bytes);
  Collective call{*this, Collective::kReduceScatter, timeout};
  const auto split = driver::try_split(bytes, reduction);
  // Halving is the faster at any length, since it takes half the steps.
  Bytes own = split ? reduce_scatter_by_halving(call, *split, piece_bytes)
                    : reduce_then_scatter(call, bytes, piece_bytes, reduction);
  call.finish();
  return own;
}

Bytes Group::scan(ByteView bytes, const Reduction& reduction, Timeout timeout) {
  return scan_ranks(*this, bytes, reduction, timeout, false).inclusive;
}

Bytes Group::exclusive_scan(ByteView bytes, const Reduction& reduction, Timeout timeout) {
  return scan_ranks(*this, bytes, reduction, timeout, true).exclusive;
}

}  // namespace weft
