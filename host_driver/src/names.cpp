#include "names.hpp"

#include <fmt/core.h>

#include "protocol.hpp"

namespace weft::driver {

std::vector<NodeId> first_nodes(int count) {
  std::vector<NodeId> nodes(count);
  for (int number = 0; number < count; ++number) nodes[number] = NodeId{number};
  return nodes;
}

void check_member(NodeId node, int partition_size) {
  if (node.value >= 0 && node.value < partition_size) return;
  throw TransferError{
      fmt::format("naming node {} of a partition of {}", node.value, partition_size), node,
      Outcome::kBadNode};
}

void check_context(Context context) {
  constexpr int kLastContext = Header::kContext.max();
  if (context.value >= 0 && context.value <= kLastContext) return;
  throw UsageError{fmt::format("a context is from 0 to {}, not {}", kLastContext, context.value)};
}

void check_tag(Tag tag) {
  check_context(tag.context);
  if (tag == Tag::any(tag.context)) throw UsageError{"a message needs a tag, not a wildcard"};
  if (tag.value < 0) throw UsageError{fmt::format("a tag is 0 or more, not {}", tag.value)};
}

std::string describe_match(NodeId node, Tag tag) {
  return fmt::format(
      "{} with {}{}", node == kAnyNode ? "any node" : fmt::format("node {}", node.value),
      tag == Tag::any(tag.context) ? "any tag" : fmt::format("tag {}", tag.value),
      tag.context == Context{} ? "" : fmt::format(" in context {}", tag.context.value));
}

}  // namespace weft::driver
