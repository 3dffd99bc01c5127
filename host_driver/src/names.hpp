// The nodes, tags and contexts that a program names: which are valid, and how to word them.
#pragma once

#include <string>
#include <vector>

#include "weft/host_driver/message.hpp"

namespace weft::driver {

std::vector<NodeId> first_nodes(int count);

void check_member(NodeId node, int partition_size);  // throws TransferError
void check_context(Context context);                 // throws UsageError
void check_tag(Tag tag);                             // the same; a wildcard is not valid

// "node 3 with tag 7", and the like.
std::string describe_match(NodeId node, Tag tag);

}  // namespace weft::driver
