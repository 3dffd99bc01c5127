// Long reductions by recursive halving, in which a member sends about one operand's worth in all.
// They combine the same runs of ranks as a Tree does, and so round as it does.
#pragma once

#include "splitting.hpp"

namespace weft::driver {

Bytes reduce_by_halving(Collective& call, const SplitOperand& operand);
Bytes all_reduce_by_halving(Collective& call, const SplitOperand& operand);
Bytes reduce_scatter_by_halving(Collective& call, const SplitOperand& operand,
                                const std::vector<std::size_t>& piece_bytes);

}  // namespace weft::driver
