// What a group of nodes does together. docs/driver.md is the manual.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "weft/host_driver/node.hpp"

namespace weft {

namespace driver {
class Collective;
struct Counter;
}  // namespace driver

// Sets `later` to `earlier` combined with it. They are of one size, and `earlier` stands for lower
// ranks, so the operation must be associative but need not commute.
using Reduction = std::function<void(ByteView earlier, WritableBytes later)>;

// The same reduction, with a promise that it combines each element of `element_bytes` by itself,
// wherever that lies. A group may then give it any run of whole elements, which makes long calls
// faster. Any other reduction is only ever given whole buffers.
Reduction splittable(std::size_t element_bytes, Reduction reduction);

// The splittable reduction of arrays of T by `T operation(T earlier, T later)`, such as
// std::plus<>.
template <PlainData T, typename Operation>
Reduction elementwise(Operation operation) {
  return splittable(sizeof(T), [operation](ByteView earlier, WritableBytes later) {
    if (later.size() % sizeof(T) != 0) throw UsageError{"a reduction needs whole elements"};
    for (std::size_t at = 0; at < later.size(); at += sizeof(T)) {
      const T result = operation(value_of<T>(earlier.subspan(at, sizeof(T))),
                                 value_of<T>(later.subspan(at, sizeof(T))));
      std::memcpy(&later[at], &result, sizeof(T));
    }
  });
}

// Nodes of one partition, each of which makes its own Group and then the same calls in the same
// order. A member's rank is its place in the list. Making one sends nothing.
class Group {
 public:
  // Nothing else that these nodes do meanwhile may use `context`.
  Group(Node& node, std::vector<NodeId> members, Context context);
  Group(Node& node, Context context);  // the whole partition
  Group(Group&&) = default;
  Group& operator=(Group&&) = default;

  int rank() const { return rank_; }
  int size() const { return static_cast<int>(members_.size()); }
  const std::vector<NodeId>& members() const { return members_; }

  void barrier(Timeout timeout = {});

  // Gives every member the root's bytes. The others' are ignored.
  Bytes broadcast(int root, ByteView bytes, Timeout timeout = {});

  // Every member gives the same number of bytes and the same reduction. The bytes are combined in
  // the order of ranks.

  // The result is empty except at the root.
  Bytes reduce(int root, ByteView bytes, const Reduction& reduction, Timeout timeout = {});
  Bytes all_reduce(ByteView bytes, const Reduction& reduction, Timeout timeout = {});
  // Cuts the result into a piece for each rank, and gives this one's. Every member gives the same
  // `piece_bytes`, which add up to the size of `bytes`.
  Bytes reduce_scatter(ByteView bytes, const std::vector<std::size_t>& piece_bytes,
                       const Reduction& reduction, Timeout timeout = {});
  // Prefix reduction over the ranks up to and including this one.
  Bytes scan(ByteView bytes, const Reduction& reduction, Timeout timeout = {});
  // Prefix reduction over the ranks below this one. It is empty at rank 0.
  Bytes exclusive_scan(ByteView bytes, const Reduction& reduction, Timeout timeout = {});

  // A list has a piece for each rank. Pieces may differ in size, and no receiver need know them.

  // The result is empty except at the root.
  std::vector<Bytes> gather(int root, ByteView piece, Timeout timeout = {});
  std::vector<Bytes> all_gather(ByteView piece, Timeout timeout = {});
  // Only the root's list is used.
  Bytes scatter(int root, const std::vector<ByteView>& pieces, Timeout timeout = {});
  std::vector<Bytes> all_to_all(const std::vector<ByteView>& pieces, Timeout timeout = {});

 private:
  friend class driver::Collective;
  friend class SharedCounter;

  Node* node_;
  std::vector<NodeId> members_;
  Context context_;
  Cycles made_;
  int rank_ = 0;
  int counters_ = 0;
  bool in_step_ = true;  // false once a call has failed halfway
};

// An atomic fetch-and-add counter, such as for the next piece of work. Every member makes the
// group's counters in the same order. The keeper is the rank that holds it; its driver answers even
// while its program computes, and until every member has destroyed its own.
class SharedCounter {
 public:
  explicit SharedCounter(Group& group, std::int64_t initial = 0, int keeper = 0);
  SharedCounter(const SharedCounter&) = delete;
  SharedCounter& operator=(const SharedCounter&) = delete;
  ~SharedCounter();

  // Returns the value before. It wraps round on overflow.
  std::int64_t fetch_add(std::int64_t amount = 1, Timeout timeout = {});

 private:
  std::unique_ptr<driver::Counter> counter_;
};

}  // namespace weft
