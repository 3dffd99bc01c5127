#include "key_store.hpp"

#include <algorithm>
#include <utility>

namespace weft::mpi {

void KeyStore::make(Call call, Node& node, Frame& arguments, Frame& results) {
  if (call == Call::kFence) return fence(node, arguments.take_numbers());
  const std::string key = arguments.take_text();
  switch (call) {
    case Call::kPut:
      values_[key] = arguments.take_text();
      return;
    case Call::kGet:
      results.put(values_.contains(key));
      if (values_.contains(key)) results.put_text(values_[key]);
      return;
    case Call::kPublish:
      names_[key].push_back({arguments.take_text(), arguments.take<bool>()});
      return wake_all();
    case Call::kLookUp:
      return look_up(node, names_[key], arguments.take<bool>(), results);
    case Call::kUnpublish:
      results.put(!std::exchange(names_[key], {}).empty());
      return;
    default:
      throw Garbled{};
  }
}

void KeyStore::look_up(Node& node, std::deque<Published>& values, bool waits, Frame& results) {
  if (waits) wait_until(node, [&] { return !values.empty(); });
  results.put(!values.empty());
  if (values.empty()) return;
  results.put_text(values.front().value);
  if (values.front().read_once) values.pop_front();
}

void KeyStore::fence(Node& node, std::vector<int> ranks) {
  std::ranges::sort(ranks);
  const std::size_t members = std::max<std::size_t>(ranks.size(), 1);
  std::size_t& arrivals = arrivals_[ranks];
  const std::size_t needed = (arrivals++ / members + 1) * members;
  if (arrivals == needed) return wake_all();
  wait_until(node, [&] { return arrivals >= needed; });
}

void KeyStore::wait_until(Node& node, const std::function<bool()>& condition) {
  waiting_.push_back(node.id());
  node.wait_until(condition);
  std::erase(waiting_, node.id());
}

void KeyStore::wake_all() {
  for (const NodeId node : waiting_) machine_.cluster().wake(node);
}

}  // namespace weft::mpi
