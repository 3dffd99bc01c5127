// The scoreboard of one trial: the messages that each node is to send, and what became of them.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "weft/tb/campaign.hpp"

namespace weft::faults {

struct LedgerEntry {
  NodeId source;
  NodeId destination;
  int number = 0;  // its sequence number within its pair, also used as its tag
  int bytes = 0;
  Cycles due{};
  bool counts = false;   // it must arrive, since both ends stay up and connected
  bool cut_off = false;  // its ends cannot reach each other

  std::optional<Cycles> started{};
  std::optional<Cycles> arrived{};
  bool send_ended = false;
  bool failed = false;
};

class Ledger {
 public:
  Ledger(int nodes, std::uint64_t seed) : seed_{seed}, waiting_(nodes) {}

  void plan(LedgerEntry entry);  // call this in the order that a node's messages are due

  std::optional<Cycles> next_due(NodeId source) const;
  LedgerEntry& start_next(NodeId source, Cycles now);
  Bytes contents(const LedgerEntry& entry) const;
  void receive(NodeId destination, const Message& message, Cycles now);

  // The node has forgotten what it was sending, and what it had yet to send.
  void forget(NodeId source);

  // Every message that counts has arrived or failed, and every other has ended if it can.
  bool settled() const;

  MessageCounts counts() const;
  const std::vector<LedgerEntry*>& entries() const { return entries_; }

 private:
  std::uint64_t seed_;
  std::map<std::pair<NodeId, NodeId>, std::deque<LedgerEntry>> pairs_;
  std::vector<LedgerEntry*> entries_;
  std::vector<std::deque<LedgerEntry*>> waiting_;  // by source
  MessageCounts damage_;
};

}  // namespace weft::faults
