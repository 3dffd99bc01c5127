// The messages of one trial: what each node is to send, and what became of it.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "weft/tb/campaign.hpp"

namespace weft::faults {

struct Letter {
  NodeId source;
  NodeId destination;
  int number = 0;  // in its pair, and so its tag
  int bytes = 0;
  Cycles due{};
  bool counts = false;   // both ends stay up and connected
  bool cut_off = false;  // they do not reach each other

  std::optional<Cycles> started{};
  std::optional<Cycles> arrived{};
  bool send_ended = false;
  bool failed = false;
};

class Ledger {
 public:
  Ledger(int nodes, std::uint64_t seed) : seed_{seed}, waiting_(nodes) {}

  void plan(Letter letter);  // a node's in the order that they are due

  std::optional<Cycles> next_due(NodeId source) const;
  Letter& start_next(NodeId source, Cycles now);
  Bytes contents(const Letter& letter) const;
  void receive(NodeId destination, const Message& message, Cycles now);

  // The node has forgotten what it was sending, and what it had yet to send.
  void forget(NodeId source);

  // Every message that counts has arrived or failed, and every other has ended if it can.
  bool settled() const;

  MessageCounts counts() const;
  const std::vector<Letter*>& letters() const { return letters_; }

 private:
  std::uint64_t seed_;
  std::map<std::pair<NodeId, NodeId>, std::deque<Letter>> pairs_;
  std::vector<Letter*> letters_;
  std::vector<std::deque<Letter*>> waiting_;  // by source
  MessageCounts damage_;
};

}  // namespace weft::faults
