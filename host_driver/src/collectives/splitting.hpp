// What lets a reduction be done in parts: an operation that allows it, and members that agree.
#pragma once

#include "collective.hpp"

namespace weft::driver {

struct SplitOperand {
  // Each member decides by itself whether and where to split. So every part carries a digest of
  // what that depends on, which is never the mark of a whole operand.
  Collective::Mark mark(const std::vector<std::size_t>& piece_bytes = {}) const;

  ByteView bytes;
  std::size_t element_bytes;
  const Reduction& reduction;
};

// Nothing unless the reduction is splittable and `bytes` is a whole number of its elements.
std::optional<SplitOperand> try_split(ByteView bytes, const Reduction& reduction);

// An operand or a part of one. It throws unless the message has this size and mark.
Bytes operand_in(Collective& call, int from, Message message, std::size_t bytes,
                 Collective::Mark mark = Collective::kUnmarked);

}  // namespace weft::driver
