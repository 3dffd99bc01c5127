#include "route_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::topo {
namespace {

// A bijection in which every input bit affects every output bit.
std::uint64_t scramble(std::uint64_t value) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  for (int round = 0; round < 2; ++round) {
    value = (value + 1) * kGoldenRatio;
    value ^= value >> 32;
  }
  return value;
}

// Reads a random number as mixed-radix digits, making more when a long route uses them up.
class Digits {
 public:
  explicit Digits(std::uint64_t draw) : seed_{draw}, rest_{draw} {}

  std::size_t next(std::size_t radix) {
    if (radix == 1) return 0;
    if (outcomes_ > kMaxOutcomes) {
      rest_ = seed_ = scramble(seed_);
      outcomes_ = 1;
    }
    outcomes_ *= radix;
    return std::exchange(rest_, rest_ / radix) % radix;
  }

 private:
  static constexpr std::uint64_t kMaxOutcomes = 1 << 20;  // so a 32-bit draw is enough

  std::uint64_t seed_;
  std::uint64_t rest_;
  std::uint64_t outcomes_ = 1;
};

}  // namespace

bool RouteTable::offers_a_choice() const {
  return std::ranges::any_of(tails_, [](const Tail& tail) { return tail.choice_count > 1; });
}

bool RouteTable::joins_outputs() const {
  return std::ranges::any_of(choices_, [](Choice each) { return std::popcount(each.byte) > 1; });
}

Route RouteTable::draw_route(TailId tail, std::uint64_t draw) const {
  Route route;
  route.reserve(length(tail));
  Digits digits{draw};
  while (tail != kEmptyTail) {
    const auto options = choices(tail);
    const Choice& choice = options[digits.next(options.size())];
    route.push_back(choice.byte);
    tail = choice.rest;
  }
  return route;
}

std::vector<Route> RouteTable::list_routes(TailId tail) const {
  std::vector<Route> found;
  Route head;
  extend(head, tail, found);
  return found;
}

void RouteTable::extend(Route& head, TailId tail, std::vector<Route>& found) const {
  if (tail == kEmptyTail) found.push_back(head);
  const auto options = choices(tail);
  for (auto choice = options.begin(); choice != options.end(); ++choice) {
    if (found.size() == kMaxListed) return;
    if (std::find(options.begin(), choice, *choice) != choice) continue;
    head.push_back(choice->byte);
    extend(head, choice->rest, found);
    head.pop_back();
  }
}

TailId RouteTableBuilder::tail_of(std::span<const Choice> choices) {
  std::uint64_t hash = 0;
  int longest_rest = 0;
  for (const Choice& choice : choices) {
    hash = scramble(hash ^ (std::uint64_t{choice.rest} << 8 | choice.byte));
    longest_rest = std::max(longest_rest, table_.length(choice.rest));
  }
  for (auto [known, end] = tails_by_hash_.equal_range(hash); known != end; ++known) {
    if (std::ranges::equal(table_.choices(known->second), choices)) return known->second;
  }
  const auto id = static_cast<TailId>(table_.tails_.size());
  table_.tails_.push_back({static_cast<std::uint32_t>(table_.choices_.size()),
                           static_cast<std::uint16_t>(choices.size()),
                           static_cast<std::uint16_t>(longest_rest + 1)});
  table_.choices_.insert(table_.choices_.end(), choices.begin(), choices.end());
  tails_by_hash_.emplace(hash, id);
  return id;
}

void RouteTableBuilder::set_start(NodeId source, NodeId destination, TailId tail) {
  table_.starts_[destination.value * table_.nodes_ + source.value] = tail;
}

RouteTable RouteTableBuilder::finish() && { return std::move(table_); }

}  // namespace weft::topo
