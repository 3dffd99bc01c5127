// One member's part in one collective call: its messages, and their shared time-out.
#pragma once

#include <deque>
#include <string_view>

#include "../engine.hpp"
#include "tree.hpp"
#include "weft/host_driver/collectives.hpp"

namespace weft::driver {

// Pieces up to this size are relayed through other members, to save steps. Longer ones go direct.
inline constexpr std::size_t kLongestRelayed = 256;

inline constexpr int kFirstCounterTag = 1 << 30;  // above those of collectives

class Collective {
 public:
  enum Kind {
    kBarrier,
    kBroadcast,
    kReduce,
    kAllReduce,
    kScan,
    kGather,
    kAllGather,
    kScatter,
    kAllToAll,
    kReduceScatter,
    kKinds
  };
  // A pair's relayed and direct messages may be sent in one order and received in the other.
  enum Lane { kRelayed, kDirect, kLanes };
  // A number in a message's tag that plays no part in matching. It tells the receiver which
  // algorithm the sender is following, at no cost in bytes.
  enum Mark : std::uint16_t { kUnmarked };
  static Mark mark_of(const Envelope& message);

  // The kind and the root are in the tag, so members that disagree never take each other's bytes.
  Collective(Group& group, Kind kind, Timeout timeout, int root = 0);
  Collective(const Collective&) = delete;
  Collective& operator=(const Collective&) = delete;
  ~Collective();

  static void check_rank(const Group& group, int rank);
  static const std::shared_ptr<Engine>& engine_of(const Group& group);

  // The rank that is so many places on, in a ring. `places` is from -size to size.
  int ahead(int places) const { return (rank + places + size) % size; }
  NodeId node_of(int member) const { return group_.members_[member]; }
  Tree tree() const { return {rank, size, root}; }

  void send(int to, ByteView bytes, Lane lane = kRelayed, Mark mark = kUnmarked);  // does not wait
  // Like send(), but waits for a long message, so that it does not share the link with the next.
  void send_first(int to, ByteView bytes);
  // Like send(), for a step in which the receiver sends too. An adapter serves a peer's requests in
  // order, so a receiver that fetched a long message early would hold up its own offer, and the
  // link would work one way at a time. This message is fetched only once its receive has started.
  void send_in_exchange(int to, ByteView bytes, Mark mark);
  Message receive(int from, Lane lane = kRelayed);  // whatever its mark
  Pending<Message> start_receive(int from, Lane lane = kRelayed);
  Pending<Message> start_request(int to, ByteView bytes);
  Message wait_for(Pending<Message>& receive_or_request, int from);
  void reply(const Envelope& request, ByteView bytes);

  void wait_for_sends(std::size_t but_latest = 0);  // waits for the sends so far
  void finish();
  Timeout time_left() const;

  [[noreturn]] void disagree(int other, std::string_view about) const;

  Engine& engine;
  const int rank;
  const int size;
  const int root;

 private:
  void check_members() const;  // throws if one has restarted

  Tag tag(Lane lane, Mark mark = kUnmarked) const;
  void start_send(int to, Tag its_tag, ByteView bytes, Role role);
  template <typename Wait>
  auto in_time(int awaited, Wait wait) const;

  Group& group_;
  const Kind kind_;
  const Timeout timeout_;
  std::optional<Cycles> deadline_;
  std::deque<std::pair<int, Pending<void>>> sends_;
};

// The messages of Group::scatter, as part of any call.
Bytes scatter_from_root(Collective& call, const std::vector<ByteView>& pieces);

}  // namespace weft::driver
