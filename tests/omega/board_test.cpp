// The all-RTL board, run in lockstep with the one that the simulator wires at run time.
#include <BoardModel.h>
#include <verilated_syms.h>

#include "tb/harness.hpp"

namespace weft::hardware_test {
namespace {

bool bit_of(const void* bits, int index) {
  return (static_cast<const std::uint8_t*>(bits)[index / 8] >> index % 8 & 1U) != 0;
}

class Board {
 public:
  ~Board() { Verilated::threadContextp(&context_); }  // a model's scopes leave the current one

  // Compares every output, then clocks the board with the inputs that the network has.
  void follow(const Network& network) {
    awake_ = awake_ || !network.pins(ElementId{0}).reset;  // until then, wires may hold anything
    if (awake_ && first_difference.empty()) compare(network);
    drive(network);
    for (const int level : {0, 1}) {
      model_.clk_i = level;
      model_.eval();
    }
    ++cycles_;
  }

  std::uint8_t* signal(const std::string& scope, const char* name) {
    const std::string path = "TOP.weft_omega_board" + scope;
    return static_cast<std::uint8_t*>(context_.scopeFind(path.c_str())->varFind(name)->datap());
  }

  unsigned idle_pairs() const { return model_.idle_o; }

  std::string first_difference;

 private:
  void drive(const Network& network) {
    const Topology& topology = network.topology();
    auto* data = reinterpret_cast<std::uint8_t*>(model_.rx_data_i.data());
    std::fill_n(data, 32, 0);
    model_.rx_control_i = 0xffff0000;
    model_.tx_credit_i = model_.tx_credit_n_i = model_.service_i = 0;
    for (int n = 0; n < 16; ++n) {
      const LinkWires in = network.wires(topology.link_from(NodeId{n}).value());
      const LinkWires out = network.wires(topology.link_to(NodeId{n}).value());
      data[n] = in.data;
      model_.rx_control_i |= in.control << n;
      model_.tx_credit_i |= out.credit << n;
      model_.tx_credit_n_i |= out.credit_n << n;
    }
    for (int e = 0; e < 8; ++e) model_.service_i |= network.pins(ElementId{e}).service_in << e;
    model_.rst_i = network.pins(ElementId{0}).reset;
  }

  void compare(const Network& network) {
    const Topology& topology = network.topology();
    const auto check = [&](bool same, const char* what, int index) {
      if (same || !first_difference.empty()) return;
      first_difference = fmt::format("{} {} after {} cycles", what, index, cycles_);
    };
    const auto lane = [](const LinkEnd& end) {
      const auto& [element, port] = std::get<ElementPort>(end);
      return 8 * element.value + port.value;
    };
    const auto* node_data = reinterpret_cast<const std::uint8_t*>(model_.tx_data_o.data());
    for (int id = 0; id < std::ssize(topology.links()); ++id) {
      const auto& [from, to, delay] = topology.links()[id];
      LinkWires board = network.wires({id});
      if (!std::holds_alternative<NodeId>(from)) {
        const NodeId* node = std::get_if<NodeId>(&to);
        board.data = node ? node_data[node->value] : data_[lane(from)];
        board.control =
            node ? bit_of(&model_.tx_control_o, node->value) : bit_of(control_, lane(from));
      }
      if (!std::holds_alternative<NodeId>(to)) {
        const NodeId* node = std::get_if<NodeId>(&from);
        board.credit = node ? bit_of(&model_.rx_credit_o, node->value) : bit_of(credit_, lane(to));
        board.credit_n =
            node ? bit_of(&model_.rx_credit_n_o, node->value) : bit_of(credit_n_, lane(to));
      }
      check(board == network.wires({id}), "link", id);
    }
    for (int e = 0; e < 8; ++e) {
      const ElementPins& pins = network.pins(ElementId{e});
      check(bit_of(&model_.service_o, e) == pins.service_out, "service port", e);
      check(bit_of(&model_.mismatch_o, e) == pins.mismatch, "mismatch", e);
    }
  }

  VerilatedContext context_;
  BoardModel model_{&context_};
  const std::uint8_t* data_ = signal("", "tx_data");
  const std::uint8_t* control_ = signal("", "tx_control");
  const std::uint8_t* credit_ = signal("", "rx_credit");
  const std::uint8_t* credit_n_ = signal("", "rx_credit_n");
  int cycles_ = 0;
  bool awake_ = false;
};

class Lockstep : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(board.first_difference, ""); }

  // The board has no way to jump over time, so tests only step.
  void run(int cycles) {
    for (int cycle = 0; cycle < cycles; ++cycle) rig.step();
  }

  Board board;
  Rig rig{Topology::parse("sp2:16"),
          {},
          {.injectable = {ElementId{1}},
           .probe = [this](const Network& network) { board.follow(network); }}};
  Random random{1};
};

TEST_F(Lockstep, AgreesOnEveryWireUnderHeavyRandomTraffic) {
  rig.load(2500, random);
  run(500);
  for (int e = 0; e < 8; ++e) {
    int most_used = 0;
    for (int look = 0; look < 4; ++look) {
      most_used = std::max<int>(most_used, rig.read({e}, Register::kQueueUsed));
    }
    EXPECT_GT(most_used, 0) << "element " << e;
  }
  rig.drain();
  rig.check_health();
}

TEST_F(Lockstep, APairIsIdleOnlyWhileBothCopiesAndTheirCheckAre) {
  run(100);
  EXPECT_EQ(board.idle_pairs(), 0xff);
  rig.send(packet(4, 5, 40));
  run(20);
  EXPECT_EQ(board.idle_pairs(), 0xfd);
  run(100);

  // One copy alone takes input 0 to be in a refused packet, which shows on no wire.
  for (const char* copy : {"master", "shadow"}) {
    std::uint8_t& refused =
        *board.signal(fmt::format(".g_element[1].pair.{}.crossbar", copy), "refused_q");
    for (const unsigned idle : {0xfd, 0xff}) {
      refused ^= 1U;
      run(2);
      EXPECT_EQ(board.idle_pairs(), idle) << copy;
    }
  }
}

TEST_F(Lockstep, AgreesOnAMismatchInEitherCopyAndOnTheRestart) {
  rig.expect_faults();
  for (const Copy copy : {Copy::kShadow, Copy::kMaster}) {
    const char* name = copy == Copy::kMaster ? "master" : "shadow";
    rig.send(packet(4, 5, 40));
    run(20);
    rig.network().flip({1}, {copy, "tx.generate_crc.low_q", 0, 8});
    board.signal(fmt::format(".g_element[1].pair.{}.tx.generate_crc", name), "low_q")[1] ^= 1U;
    run(50);
    EXPECT_EQ(rig.read({1}, Register::kControl), 2) << name;
    EXPECT_EQ(rig.write_off().size(), copy == Copy::kMaster ? 1 : 0);

    rig.write({1}, Register::kRestart, 0);
    run(150);
    rig.load(100, random);
    rig.drain();
    EXPECT_EQ(rig.read({1}, Register::kControl), 0) << name;
  }
}

}  // namespace
}  // namespace weft::hardware_test
