// Node 1 offers some memory, and node 0 writes a greeting into it. Every byte crosses the RTL.
//
//   hello [--topology SPEC] [--json]
#include <iostream>

#include "weft/sim/machine.hpp"

namespace {

using namespace weft;

std::string greet(Machine& machine) {
  std::string greeting;
  machine.run({0, 1}, [&](Node& node) {
    if (node.id() == NodeId{0}) {
      node.put(node.receive(NodeId{1}, Tag{1}).as<RegionHandle>(), 0, bytes_of("hello"));
      node.send(NodeId{1}, Tag{2}, bytes_of("done"));
    } else {
      const Region region = node.register_memory(5);
      node.send(NodeId{0}, Tag{1}, bytes_of(region.handle()));
      node.receive(NodeId{0}, Tag{2});
      for (const std::byte letter : region.read()) greeting += static_cast<char>(letter);
    }
  });
  return greeting;
}

}  // namespace

int main(int argc, char** argv) try {
  std::string topology = "sp2:16";
  bool json = false;
  for (int i = 1; i < argc; ++i) {
    const std::string_view flag = argv[i];
    if (flag == "--json") {
      json = true;
    } else if (flag == "--topology" && i + 1 < argc) {
      topology = argv[++i];
    } else {
      throw InputError{"cannot use " + std::string{flag} +
                       ": the flags are --topology SPEC and --json"};
    }
  }

  Machine machine{Topology::parse(topology)};
  const Cycles start = machine.now();
  const std::string greeting = greet(machine);
  const std::int64_t cycles = (machine.now() - start).value;
  const bool verified = greeting == "hello";
  if (json) {
    std::cout << std::boolalpha << R"({"format": 1, "cycles": )" << cycles << R"(, "verified": )"
              << verified << "}\n";
  } else {
    std::cout << "Node 1 read \"" << greeting << "\" after " << cycles << " cycles.\n";
  }
  if (!std::cout.flush()) throw InputError{"cannot write to standard output"};
  return verified ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "hello: " << error.what() << '\n';
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}
