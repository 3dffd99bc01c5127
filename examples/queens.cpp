// Counts the ways to place N queens, by work stealing after Wisconsin's Crystal. An idle node asks
// the others in turn, round a ring, and the first that has enough work gives it half. If none has,
// it drops out. It asks by a remote call, so a busy node answers at once and never has to poll.
#include <array>
#include <bit>

#include "weft/command/example.hpp"
#include "weft/host_driver/collectives.hpp"

namespace {

using namespace weft;

constexpr std::uint32_t kAskEntry = 1;
enum Answer : std::uint32_t { kSent, kAskAgain, kTooLittle };
constexpr Tag kWork{1};

// A board with fewer rows left takes less time to search than to hand over.
constexpr int kRowsWorthGiving = 6;

// A partial solution, as bit masks of the squares in the next row that its queens attack.
struct Board {
  std::uint32_t columns = 0;
  std::uint32_t rising = 0;
  std::uint32_t falling = 0;
};

struct Tally {
  std::int64_t solutions = 0;
  std::int64_t placed = 0;

  bool operator==(const Tally&) const = default;
  Tally operator+(Tally other) const {
    return {solutions + other.solutions, placed + other.placed};
  }
};

// A depth-first search whose boards can be given away.
struct Search {
  int size = 0;
  std::vector<Board> boards{};
  Tally tally{};

  void branch(Board board) {
    for (std::uint32_t queen = 1; queen < 1U << size; queen <<= 1U) {
      if (((board.columns | board.rising | board.falling) & queen) != 0) continue;
      boards.push_back(
          {board.columns | queen, (board.rising | queen) << 1U, (board.falling | queen) >> 1U});
    }
  }

  void place_one() {
    const Board board = boards.back();
    boards.pop_back();
    ++tally.placed;
    if (board.columns == (1U << size) - 1) ++tally.solutions;
    branch(board);
  }

  bool is_worth_sharing() const {
    return !boards.empty() && size - std::popcount(boards.front().columns) >= kRowsWorthGiving;
  }

  // Gives away every other board, so that each half has some of every depth.
  std::vector<Board> give_half() {
    std::array<std::vector<Board>, 2> halves;
    for (std::size_t i = 0; i < boards.size(); ++i) halves[i % 2].push_back(boards[i]);
    boards = halves[0];
    return halves[1];
  }
};

Answer give_work(Node& node, Search& search, NodeId asker) {
  if (!search.is_worth_sharing()) return kTooLittle;
  if (search.boards.size() == 1) return kAskAgain;                    // it is about to branch
  (void)node.start_send(asker, kWork, bytes_of(search.give_half()));  // a handler may not wait
  return kSent;
}

bool steal_work(Node& node, Search& search) {
  for (int places = 1; places < node.size();) {
    const NodeId other{(node.id().value + places) % node.size()};
    const std::uint32_t answer = node.call(other, kAskEntry);
    if (answer == kSent) {
      search.boards = values_of<Board>(node.receive(other, kWork).bytes);
      return true;
    }
    if (answer == kTooLittle) ++places;
  }
  return false;
}

// Returns the tally of all the nodes. The all-reduce keeps the handler alive while any may call it.
Tally search_together(Node& node, int size, Cycles per_queen) {
  Search search{size};
  node.on_call(kAskEntry,
               [&](NodeId asker, const auto&) { return give_work(node, search, asker); });
  if (node.id() == NodeId{0}) search.branch({});
  while (!search.boards.empty() || steal_work(node, search)) {
    node.compute(per_queen);
    search.place_one();
  }
  const Reduction sum = elementwise<Tally>(std::plus{});
  return value_of<Tally>(Group{node, Context{1}}.all_reduce(bytes_of(search.tally), sum));
}

Tally search_alone(int size) {
  Search search{size};
  for (search.branch({}); !search.boards.empty();) search.place_one();
  return search.tally;
}

bool run_queens(example::Run& run) {
  const auto size = static_cast<int>(run.option("queens"));
  const Cycles per_queen{run.option("queen_cycles")};
  Machine& machine = run.new_machine();
  Tally total;
  const Cycles start = machine.now();
  machine.run([&](Node& node) { total = search_together(node, size, per_queen); });

  const Cycles elapsed = machine.now() - start;
  const Tally alone = search_alone(size);
  run.report(
      {{"solutions", "Solutions", total.solutions},
       {"placed", "Queens placed", total.placed},
       {"cycles", "Cycles", elapsed.value},
       {"speedup", "Speedup", example::ratio({alone.placed * per_queen.value}, elapsed), 2}});
  return total == alone;
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_example(
      {.name = "queens",
       .summary = "Counts the ways to place queens on a board, by work stealing on every node",
       .topology = "sp2:7",
       .options = {{"queens", "Queens", 10, 1, 14},
                   {"queen_cycles", "Cycles assumed for a queen placed", 200, 1, 100'000}},
       .body = run_queens},
      argc, argv);
}
