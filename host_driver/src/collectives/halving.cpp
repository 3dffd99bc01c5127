// A run of ranks holds its own reduction in equal parts, one at each rank. Each step merges two
// neighbouring runs, so the parts shrink as the runs grow. The merged run takes its ranks from the
// two by turns, which puts each rank's new part inside its old one even if the runs differ by a
// rank. So a rank only sends what it gives up, and to two others at most:
//
//   ranks 0 to 4   |   0    |   1    |   2    |   3    |   4    |
//   ranks 5 to 8   |    5     |     7     |    6     |     8    |
//   merged         | 0  | 5  | 1  | 7  | 2  | 6  | 3  | 8  | 4  |
//
// The halves of a run of three or five would be so unequal that the smaller had much more to send.
// Those ranks merge in one step instead, each sending a part to every other.
#include "halving.hpp"

#include <algorithm>
#include <numeric>

namespace weft::driver {
namespace {

// The bytes from `begin` up to `end`, and the rank that holds, sends or receives them.
struct Share {
  int rank = 0;
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

using Layout = std::vector<Share>;  // of the whole vector

// One member's part in changing layouts. With several sources, it combines them.
struct Step {
  struct Incoming {
    Share share;
    std::size_t source = 0;
    Pending<Message> message{};
  };

  Tree::Run run;  // that a merge makes
  Share kept;     // this member's, afterwards
  std::size_t sources = 0;
  std::size_t own_source = 0;
  std::vector<Share> sends;
  std::vector<Incoming> receives;
};

bool merges_at_once(int count) { return count <= 3 || count == 5; }

// The ranks of a run, in the order of their parts.
std::vector<int> holders_in(int first, int count) {
  std::vector<int> ranks(count);
  std::iota(ranks.begin(), ranks.end(), first);
  if (merges_at_once(count)) return ranks;
  const int lower = lower_half(count);
  const std::vector<int> evens = holders_in(first, lower);
  const std::vector<int> odds = holders_in(first + lower, count - lower);
  for (int place = 0; place < count; ++place) {
    ranks[place] = (place % 2 == 0 ? evens : odds)[place / 2];
  }
  return ranks;
}

Share share_of(int rank, const Layout& layout) {
  const auto found = std::ranges::find(layout, rank, &Share::rank);
  return found == layout.end() ? Share{rank} : *found;
}

Step plan_step(int rank, const std::vector<Layout>& sources, const Layout& target) {
  const auto overlap = [](const Share& other, const Share& own) {
    const std::size_t begin = std::max(other.begin, own.begin);
    return Share{other.rank, begin, std::max(begin, std::min(other.end, own.end))};
  };
  Step step;
  step.kept = share_of(rank, target);
  step.sources = sources.size();
  Share held;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    for (const Share& share : sources[source]) {
      if (share.rank == rank) {
        held = share;
        step.own_source = source;
      } else if (const Share part = overlap(share, step.kept); part.size() > 0) {
        step.receives.push_back({part, source});
      }
    }
  }
  for (const Share& share : target) {
    const Share part = overlap(share, held);
    if (share.rank != rank && part.size() > 0) step.sends.push_back(part);
  }
  return step;
}

class Halving {
 public:
  Halving(Collective& call, const SplitOperand& operand, Collective::Mark mark)
      : call_{call},
        operand_{operand},
        mark_{mark},
        vector_{operand.bytes.begin(), operand.bytes.end()} {
    plan_merges(0, call.size);
    include_tree();
  }

  Bytes& vector() { return vector_; }

  // These add steps after the merges.
  void then_move_to(const Layout& target) {
    moves_.push_back(plan_step(call_.rank, {layout_of(0, call_.size)}, target));
  }
  void then_all_gather() {
    for (auto merge = merges_.rbegin(); merge != merges_.rend(); ++merge) {
      Step& reverse = moves_.emplace_back();
      for (const auto& incoming : merge->receives) reverse.sends.push_back(incoming.share);
      for (const Share& share : merge->sends) reverse.receives.push_back({share});
    }
  }

  void run() {
    for (Step& step : merges_) {
      start(step);
      merge(step);
    }
    // The merges and the moves may each hold nearly an operand's worth of the senders' memory.
    if (4 * vector_.size() > call_.engine.memory.offered.extent().bytes) call_.wait_for_sends();
    for (Step& step : moves_) {
      start(step);
      for (auto& incoming : step.receives) receive(incoming, vector_, 0);
    }
  }

 private:
  Layout layout_of(int first, int count) const {
    const std::size_t elements = vector_.size() / operand_.element_bytes;
    Layout layout;
    for (const int rank : holders_in(first, count)) {
      const std::size_t end = elements * (layout.size() + 1) / count * operand_.element_bytes;
      layout.push_back({rank, layout.empty() ? 0 : layout.back().end, end});
    }
    return layout;
  }

  void plan_merges(int first, int count) {
    std::vector<Layout> sources;
    if (merges_at_once(count)) {
      for (int rank = first; rank < first + count; ++rank) sources.push_back(layout_of(rank, 1));
    } else {
      const int lower = lower_half(count);
      const int middle = first + lower;
      call_.rank < middle ? plan_merges(first, lower) : plan_merges(middle, count - lower);
      sources = {layout_of(first, lower), layout_of(middle, count - lower)};
    }
    merges_.push_back(plan_step(call_.rank, sources, layout_of(first, count)));
    merges_.back().run = {first, first, count};
  }

  // A member that disagrees may be sending its whole operand up the tree, or waiting for one. So
  // that this is an error and no deadlock, every edge of the tree carries a part, if only an empty
  // one, and a parent waits for that first.
  void include_tree() {
    const auto merge_with = [&](int rank) -> Step& {
      return *std::ranges::find_if(merges_, [&](const Step& step) {
        return rank >= step.run.first && rank < step.run.first + step.run.count;
      });
    };
    const Tree tree = call_.tree();
    if (tree.parent) {
      Step& step = merge_with(*tree.parent);
      if (share_of(*tree.parent, step.sends).size() == 0) step.sends.push_back({*tree.parent});
    }
    for (const auto& child : tree.children) {
      Step& step = merge_with(child.leader);
      auto found = std::ranges::find(step.receives, child.leader,
                                     [](const auto& incoming) { return incoming.share.rank; });
      if (found == step.receives.end())
        found = step.receives.insert(found, Step::Incoming{{child.leader}});
      std::rotate(step.receives.begin(), found, found + 1);
    }
  }

  WritableBytes part(const Share& share) {
    return WritableBytes{vector_}.subspan(share.begin, share.size());
  }

  void start(Step& step) {
    for (const Share& share : step.sends) call_.send_in_exchange(share.rank, part(share), mark_);
    for (auto& incoming : step.receives) {
      incoming.message = call_.start_receive(incoming.share.rank);
    }
  }

  // `into` holds the vector from its byte `begin` on.
  void receive(Step::Incoming& incoming, Bytes& into, std::size_t begin) {
    const Share& share = incoming.share;
    const Bytes bytes = operand_in(call_, share.rank, call_.wait_for(incoming.message, share.rank),
                                   share.size(), mark_);
    if (!bytes.empty()) std::ranges::copy(bytes, into.data() + (share.begin - begin));
  }

  void merge(Step& step) {
    const WritableBytes kept = part(step.kept);
    std::vector<Bytes> operands(step.sources, Bytes(kept.size()));
    std::ranges::copy(kept, operands[step.own_source].begin());
    for (auto& incoming : step.receives) {
      receive(incoming, operands[incoming.source], step.kept.begin);
    }
    if (!kept.empty()) std::ranges::copy(combine(operands), kept.begin());
  }

  // Leaves the result in the last operand, and returns that.
  Bytes& combine(std::span<Bytes> operands) const {
    if (operands.size() == 1) return operands.front();
    const int lower = lower_half(static_cast<int>(operands.size()));
    const Bytes& earlier = combine(operands.first(lower));
    operand_.reduction(earlier, combine(operands.subspan(lower)));
    return operands.back();
  }

  Collective& call_;
  const SplitOperand& operand_;
  Collective::Mark mark_;
  Bytes vector_;  // only this member's latest share is up to date
  std::vector<Step> merges_;
  std::vector<Step> moves_;
};

}  // namespace

Bytes reduce_by_halving(Collective& call, const SplitOperand& operand) {
  Halving halving{call, operand, operand.mark()};
  halving.then_move_to({{call.root, 0, operand.bytes.size()}});
  halving.run();
  return call.rank == call.root ? std::move(halving.vector()) : Bytes{};
}

Bytes all_reduce_by_halving(Collective& call, const SplitOperand& operand) {
  Halving halving{call, operand, operand.mark()};
  halving.then_all_gather();
  halving.run();
  return std::move(halving.vector());
}

// The pieces are first put in the order of their holders, so that equal ones end where they belong
// and the last step has nothing to move.
Bytes reduce_scatter_by_halving(Collective& call, const SplitOperand& operand,
                                const std::vector<std::size_t>& piece_bytes) {
  std::vector<std::size_t> offsets(call.size + 1);
  std::partial_sum(piece_bytes.begin(), piece_bytes.end(), offsets.begin() + 1);
  Bytes reordered;
  Layout pieces;
  for (const int rank : holders_in(0, call.size)) {
    const ByteView piece = operand.bytes.subspan(offsets[rank], piece_bytes[rank]);
    pieces.push_back({rank, reordered.size(), reordered.size() + piece.size()});
    reordered.insert(reordered.end(), piece.begin(), piece.end());
  }
  const SplitOperand in_order{reordered, operand.element_bytes, operand.reduction};
  Halving halving{call, in_order, operand.mark(piece_bytes)};
  halving.then_move_to(pieces);
  halving.run();
  const Share own = share_of(call.rank, pieces);
  return {halving.vector().data() + own.begin, halving.vector().data() + own.end};
}

}  // namespace weft::driver
