#include <iostream>
#include <weft/sim/machine.hpp>

int main() {
  weft::Machine machine{weft::Topology::parse("sp2:16")};
  machine.run({0, 15}, [](weft::Node& node) {
    if (node.id().value == 0) node.send({15}, weft::Tag{1}, weft::bytes_of("hello"));
    if (node.id().value == 15) std::cout << node.receive({0}, weft::Tag{1}).text() << '\n';
  });
}
