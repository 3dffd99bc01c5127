// The operations that a real MPI has posted, and their completion queue. The launcher carries them
// out on the node's driver, which also matches them.
#pragma once

#include <rdma/fi_eq.h>
#include <sys/uio.h>

#include <deque>
#include <map>
#include <optional>
#include <span>

#include "preload/real_rank.hpp"

namespace weft::mpi {

// One packet, less its wide tag. The driver copies so short a message, so its send ends at once.
inline constexpr std::size_t kLongestInjected = 504;

class Transport {
 public:
  using Buffers = std::span<const iovec>;

  explicit Transport(RealRank& rank) : rank_{rank} {}

  int address() const { return rank_.job.first + rank_.job.rank; }

  // `context` is MPI's name for an operation. A send with none has no completion.
  void send(Match match, std::uint32_t data, Buffers buffers, void* context);
  void receive(Match match, Buffers buffers, void* context, std::uint64_t flags = 0);
  void cancel(void* context);

  // A message that is claimed is kept for receive_claimed(), with the same context.
  void peek(Match match, void* context, bool claim);
  void receive_claimed(Buffers buffers, void* context);

  // The completion queue's oldest entry, or null. This is where MPI waits.
  const fi_cq_err_entry* front();
  const fi_cq_err_entry* front_now() const { return queue_.empty() ? nullptr : &queue_.front(); }
  void pop() { queue_.pop_front(); }

 private:
  struct Operation {
    void* context = nullptr;
    std::uint64_t flags = 0;
    std::vector<iovec> buffers{};
    bool awaits_buffers = false;  // it is claimed, and these keep its message meanwhile
    std::optional<Delivery> delivery{};
    Piece bytes{};
  };
  using Operations = std::map<int, Operation>;  // by request

  Match with_purpose(Match match) const;
  int add(Operation operation);
  void post_receive(const Match& match, std::uint64_t capacity, Operation operation);
  Operations::iterator find(void* context);
  void complete(Operations::iterator operation, const Delivery& delivery, PieceView bytes);

  bool enter_call();
  void idle();
  void look(Look how);
  void note_progress();

  RealRank& rank_;
  Operations operations_;
  int last_request_ = kSilent;
  std::deque<fi_cq_err_entry> queue_;
  std::uint64_t arrivals_ = 0;

  // Of the MPI call under way.
  std::uint64_t call_ = 0;
  int round_ = 0;
  int empty_reads_ = 0;
  std::optional<Match> peeked_;
  std::optional<Delivery> found_;

  int idle_calls_ = 0;  // in a row, that read the queue and did nothing else
};

}  // namespace weft::mpi
