#include "splitting.hpp"

#include <fmt/core.h>

namespace weft {
namespace {

// A Reduction is a released type with no room for a size, so the size is in its target.
struct SplittableReduction {
  std::size_t element_bytes;
  Reduction reduction;

  void operator()(ByteView earlier, WritableBytes later) const { reduction(earlier, later); }
};

}  // namespace

Reduction splittable(std::size_t element_bytes, Reduction reduction) {
  if (!reduction) throw UsageError{"a reduction needs an operation"};
  if (element_bytes == 0) throw UsageError{"a reduction's elements need at least one byte"};
  return SplittableReduction{element_bytes, std::move(reduction)};
}

namespace driver {

std::optional<SplitOperand> try_split(ByteView bytes, const Reduction& reduction) {
  const auto* target = reduction.target<SplittableReduction>();
  if (target == nullptr || bytes.size() % target->element_bytes != 0) return std::nullopt;
  return SplitOperand{bytes, target->element_bytes, reduction};
}

// Sizes that differ by less than the modulus never share a mark, and others cut unlike parts.
Collective::Mark SplitOperand::mark(const std::vector<std::size_t>& piece_bytes) const {
  constexpr std::size_t kPrime = 65'521;
  std::size_t digest = element_bytes;
  for (const std::size_t piece : piece_bytes) digest = (digest * 257 + piece) % kPrime;
  return static_cast<Collective::Mark>(1 + (digest * 257 + bytes.size()) % kPrime);
}

Bytes operand_in(Collective& call, int from, Message message, std::size_t bytes,
                 Collective::Mark mark) {
  const bool fits = message.bytes.size() == bytes;
  const bool same_mark = Collective::mark_of(message) == mark;
  if (fits && same_mark) return std::move(message.bytes);
  if (same_mark && mark == Collective::kUnmarked) {
    call.disagree(from, fmt::format("the size: {} and {} bytes", bytes, message.bytes.size()));
  }
  call.disagree(from, "the size, or about how the reduction may be split");
}

}  // namespace driver
}  // namespace weft
