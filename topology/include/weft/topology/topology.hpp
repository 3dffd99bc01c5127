// A network as a graph of nodes, switch elements and one-way links.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "weft/topology/types.hpp"

namespace weft {

namespace topo {
class Graph;
}

inline constexpr int kElementPorts = 8;
inline constexpr int kMaxCrossbarPorts = 62;
inline constexpr int kMaxNodes = 512;

// The kind of switch that a network is built from.
enum class Fabric {
  kWormhole,  // elements of kElementPorts ports
  kCrossbar,  // one matrix switch, element 0, with node n on port n
};

struct ElementPort {
  ElementId element;
  PortId port;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>
  friend constexpr auto operator<=>(const ElementPort&, const ElementPort&) = default;
};

using LinkEnd = std::variant<NodeId, ElementPort>;

// One direction of a cable, with the credit wires that run back beside it.
struct Link {
  LinkEnd from;
  LinkEnd to;
  Cycles extra_delay;  // beyond that of a plain link, each way
};

// "node 3" or "element 2 port 5".
std::string to_string(const LinkEnd& end);

// Immutable: copies share their data, and any thread may read it.
class Topology {
 public:
  // Takes sp2:N, fattree:N, omega:N, crossbar:N, mesh:XxY or the path of an anynet file.
  // Throws InputError.
  static Topology parse(std::string_view spec);

  const std::string& name() const;
  Fabric fabric() const;
  int nodes() const;
  int elements() const;
  int ports() const;                       // the radix of each element
  const std::vector<Link>& links() const;  // indexed by LinkId

  // Empty where a port is not cabled. A node always has both.
  std::optional<LinkId> link_from(const LinkEnd& end) const;
  std::optional<LinkId> link_to(const LinkEnd& end) const;

 private:
  explicit Topology(topo::Graph graph);
  friend const topo::Graph& graph_of(const Topology& topology);

  std::shared_ptr<const topo::Graph> graph_;
};

}  // namespace weft
