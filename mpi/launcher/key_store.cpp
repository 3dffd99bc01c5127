#include "key_store.hpp"

namespace weft::mpi {

void KeyStore::make(Call call, Node& node, Frame& arguments, Frame& results) {
  if (call == Call::kFence) return fence(node);
  const std::string key = arguments.take_text();
  if (call == Call::kPut) {
    values_[key] = arguments.take_text();
    return;
  }
  const auto found = values_.find(key);
  results.put(found != values_.end());
  if (found != values_.end()) results.put_text(found->second);
}

void KeyStore::fence(Node& node) {
  if (++at_fence_ < job_.nodes.size()) {
    return node.wait_until([&, before = fences_passed_] { return fences_passed_ > before; });
  }
  at_fence_ = 0;
  ++fences_passed_;
  for (const NodeId other : job_.nodes) {
    if (other != node.id()) machine_.cluster().wake(other);
  }
}

}  // namespace weft::mpi
