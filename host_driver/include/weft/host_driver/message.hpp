// Tagged messages.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>

#include "weft/host_driver/bytes.hpp"
#include "weft/topology/types.hpp"

namespace weft {

// How long a call may wait. Empty means for ever.
using Timeout = std::optional<Cycles>;

// Keeps one library's messages from another's: no wildcard crosses contexts. From 0 to 65,535.
using Context = Id<struct ContextKind>;

struct Tag {
  int value = 0;  // not negative
  Context context{};

  static constexpr Tag any(Context within = {}) {
    return {std::numeric_limits<int>::min(), within};
  }
  friend constexpr bool operator==(Tag, Tag) = default;
};

// Neither is -1, which a slip in arithmetic could give.
inline constexpr Tag kAnyTag = Tag::any();
inline constexpr NodeId kAnyNode{std::numeric_limits<int>::min()};

inline constexpr std::size_t kMaxDatagramBytes = 512;

// When a send is over.
enum class SendMode {
  kStandard,     // the bytes are in the peer's memory
  kSynchronous,  // a receive has taken the message
};

struct Envelope {
  NodeId source;
  Tag tag;
  std::size_t length = 0;  // as sent
  bool truncated = false;  // the receiver's buffer was shorter
  bool datagram = false;
  std::uint32_t request = 0;  // the sender's number for a request; otherwise 0

  bool wants_reply() const { return request != 0; }
};

struct Message : Envelope {
  Bytes bytes;

  std::string text() const { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

  // Throws UsageError unless the message is the size of a T.
  template <PlainData T>
  T as() const {
    check_size(sizeof(T));
    return value_of<T>(bytes);
  }

 private:
  void check_size(std::size_t wanted) const;
};

}  // namespace weft
