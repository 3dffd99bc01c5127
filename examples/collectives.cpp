// Times each collective on the whole machine, from a common start until the last member returns.
#include <algorithm>

#include "weft/command/example.hpp"
#include "weft/host_driver/collectives.hpp"

namespace {

using namespace weft;

// Makes a call with pieces of so many bytes, and returns whether its result is right.
using Call = std::function<bool(Group&, std::size_t bytes)>;

Bytes piece_of(int rank, std::size_t bytes) { return Bytes(bytes, static_cast<std::byte>(rank)); }

std::vector<Bytes> every_piece(const Group& group, std::size_t bytes) {
  std::vector<Bytes> pieces(group.size());
  for (int rank = 0; rank < group.size(); ++rank) pieces[rank] = piece_of(rank, bytes);
  return pieces;
}

const Reduction kSum = elementwise<std::uint8_t>(std::plus{});

Bytes sum_below(int rank, std::size_t bytes) { return piece_of(rank * (rank - 1) / 2, bytes); }

const std::vector<std::pair<std::string, Call>> kCalls = {
    {"barrier", [](Group& group, std::size_t) { return group.barrier(), true; }},
    {"broadcast",
     [](Group& group, std::size_t bytes) {
       return group.broadcast(1, piece_of(group.rank(), bytes)) == piece_of(1, bytes);
     }},
    {"reduce",
     [](Group& group, std::size_t bytes) {
       return group.reduce(0, piece_of(group.rank(), bytes), kSum) ==
              sum_below(group.size(), group.rank() == 0 ? bytes : 0);
     }},
    {"all_reduce",
     [](Group& group, std::size_t bytes) {
       return group.all_reduce(piece_of(group.rank(), bytes), kSum) ==
              sum_below(group.size(), bytes);
     }},
    {"scan",
     [](Group& group, std::size_t bytes) {
       return group.scan(piece_of(group.rank(), bytes), kSum) == sum_below(group.rank() + 1, bytes);
     }},
    {"gather",
     [](Group& group, std::size_t bytes) {
       const std::vector<Bytes> gathered = group.gather(0, piece_of(group.rank(), bytes));
       return group.rank() == 0 ? gathered == every_piece(group, bytes) : gathered.empty();
     }},
    {"scatter",
     [](Group& group, std::size_t bytes) {
       const std::vector<Bytes> pieces = every_piece(group, bytes);
       return group.scatter(0, {pieces.begin(), pieces.end()}) == pieces[group.rank()];
     }},
    {"all_gather",
     [](Group& group, std::size_t bytes) {
       return group.all_gather(piece_of(group.rank(), bytes)) == every_piece(group, bytes);
     }},
    {"all_to_all", [](Group& group, std::size_t bytes) {
       const std::vector<Bytes> pieces = every_piece(group, bytes);
       return group.all_to_all({pieces.begin(), pieces.end()}) ==
              std::vector(group.size(), pieces[group.rank()]);
     }}};

bool run_collectives(example::Run& run) {
  const auto bytes = static_cast<std::size_t>(run.option("bytes"));
  bool right = true;
  const auto time = [&](Machine& machine, const Call& call) {
    const Cycles start = machine.now();
    Cycles end;
    machine.run([&](Node& node) {
      Group group{node, Context{1}};
      right = call(group, bytes) && right;
      end = std::max(end, node.now());
    });
    return (end - start).value;
  };
  for (const auto& [name, call] : kCalls) {
    Machine& machine = run.new_machine();
    run.add_row({{"call", "Call", name},
                 {"first_cycles", "Cycles the first time", time(machine, call)},
                 {"cycles", "And the second", time(machine, call)}});
  }
  return right;
}

}  // namespace

int main(int argc, char** argv) {
  return example::run_example(
      {.name = "collectives",
       .summary = "Times each collective, and assumes no time for computing",
       .topology = "sp2:16",
       .options = {{"bytes", "Bytes of a piece", 8, 0, 1 << 20}},
       .rows_key = "calls",
       .body = run_collectives},
      argc, argv);
}
