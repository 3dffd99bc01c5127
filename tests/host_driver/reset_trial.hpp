// Nodes are reset at random, in every way, under messages, puts, gets, calls and partitions.
// Operations have no time-outs, so one that waits for a forgetful peer fails the trial.
#pragma once

#include <deque>

#include "host_driver/witness_region.hpp"

namespace weft::driver_test {

// Node 0 directs, and is never reset as a whole. The last two nodes join it in partitions, and may
// be RISC-V nodes. Every other node works, and so does each of those two that is native.
class ResetTrial {
 public:
  // With no image, all nodes are native.
  ResetTrial(const std::string& fabric, ByteView riscv_image, unsigned seed)
      : cpu_{riscv_image.empty() ? Cpu::kNative : Cpu::kRiscv},
        machine_{Topology::parse(fabric + ":6"), options_for(cpu_, seed)},
        image_{riscv_image.begin(), riscv_image.end()},
        random_{seed} {}

  void play() {
    machine_.on_start([this](Node& node, std::uint32_t) { work(node); });
    calm_ = machine_.now() + kStorm;
    for (Cycles at = machine_.now(); (at = at + Cycles{1 + draw(16'000)}) < calm_;) {
      machine_.cluster().at(at, [this] { reset_a_node(); });
    }
    machine_.run({0, 1, 2, 3},
                 [this](Node& node) { node.id() == kDirector ? direct(node) : work(node); });
  }

  int successes = 0;
  int failures = 0;

 private:
  static constexpr int kNodes = 6;
  static constexpr NodeId kDirector{0};
  static constexpr std::array kMembers = {kDirector, NodeId{5}, NodeId{4}};
  static constexpr Cycles kStorm{60'000};
  static constexpr std::uint32_t kAddOne = 1;  // a native node's entry
  // A put sets this bit of each byte, and no byte has it at first.
  static constexpr std::byte kWritten{0x80};

  // One run of a program.
  struct Life {
    NodeId node;
    std::optional<RegionHandle> handle{};
    std::uint32_t entry = kAddOne;
    bool over = false;  // certainly, so that its handle must be refused
  };

  // A message's tag is its place in the list of these, and the seed of its bytes.
  struct Letter {
    NodeId from;
    NodeId to;
    std::size_t size = 0;
    bool received = false;
  };

  // Counts an operation until it ends, or its program does.
  struct Open {
    explicit Open(int& its_count) : count{its_count} { ++count; }
    Open(const Open&) = delete;
    ~Open() { --count; }
    int& count;
  };

  static MachineOptions options_for(Cpu cpu, unsigned seed) {
    MachineOptions options{.cpu = cpu, .hosts = {{0}, {1}, {2}, {3}}};
    options.cluster.network.shadows = false;
    options.cluster.memory_bytes = 1U << 20U;
    options.cluster.time_limit = Cycles{600'000};
    options.cluster.bus.stall_chance = 0.1 * (seed % 3);
    options.cluster.bus.seed = seed;
    return options;
  }

  int draw(std::size_t bound) { return static_cast<int>(random_() % bound); }
  bool is_riscv(NodeId real) const { return cpu_ == Cpu::kRiscv && real.value >= 4; }
  static NodeId real_of(const Node& node, NodeId peer) {
    return node.size() == kNodes ? peer : kMembers.at(peer.value);
  }

  bool attempt(const std::function<void()>& operation) {
    try {
      operation();
      ++successes;
      return true;
    } catch (const TransferError&) {
      ++failures;
    } catch (const OrderError&) {
      ++failures;
    }
    return false;
  }

  // Lives before `count` had begun when the reset did.
  void end_lives(NodeId node, std::size_t count) {
    for (std::size_t life = 0; life < count; ++life) lives_[life].over |= lives_[life].node == node;
  }

  void reset_a_node() {
    const NodeId node{1 + draw(kNodes - 1)};
    if (machine_.cluster().dead(node)) return;
    machine_.kill(node);
    end_lives(node, lives_.size());
    const Program program = draw(4) == 0 ? Program{} : [this](Node& revived) { work(revived); };
    machine_.cluster().at(machine_.now() + Cycles{draw(2) * draw(3000)},
                          [this, node, program] { machine_.restart(node, program); });
  }

  // The director.

  void direct(Node& node) {
    while (node.now() < calm_) {
      attempt([&] { draw(3) == 0 ? use_a_partition(node) : restart_a_program(node); });
      take_greetings(node, Cycles{draw(4000)});
    }
    // What reached a node with no program needs one to answer it.
    for (bool all_run = false; !all_run || open_ > 0; take_greetings(node, Cycles{3000})) {
      all_run = true;
      for (NodeId worker{1}; worker.value < kNodes; ++worker.value) {
        if (attempt([&] { node.signal(worker, Signal::kStart, parameter_for(worker)); })) continue;
        all_run = false;
        if (is_riscv(worker)) attempt([&] { use_a_partition(node); });  // which loads it
      }
    }
    finished_ = true;
  }

  // A RISC-V program is told its life's number, so this makes the life for it.
  std::uint32_t parameter_for(NodeId node) {
    if (is_riscv(node)) lives_.push_back({node});
    return lives_.size() - 1;
  }

  void reset_program(Node& node, NodeId target) {
    const std::size_t begun = lives_.size();
    node.signal(target, Signal::kReset);
    end_lives(target, begun);
  }

  void restart_a_program(Node& node) {
    const NodeId target{1 + draw(kNodes - 1)};
    reset_program(node, target);
    if (draw(4) != 0) node.signal(target, Signal::kStart, parameter_for(target));
  }

  void use_a_partition(Node& node) {
    for (const NodeId member : {kMembers[1], kMembers[2]}) reset_program(node, member);
    Partition partition = node.allocate({kMembers.begin(), kMembers.end()});
    attempt([&] {
      const Bytes image = cpu_ == Cpu::kRiscv ? image_ : pattern(700, random_());
      partition.load(image);
      const NodeId member{1 + draw(2)};
      EXPECT_EQ(partition.peek(member, kProgramAddress, image.size()), image);
      for (const NodeId real : {kMembers[1], kMembers[2]}) {
        node.signal(real, Signal::kStart, parameter_for(real));
      }
      // The programs never end, so neither may this succeed.
      EXPECT_THROW(wait_unless_reset(partition), TimeoutError);
      take_greetings(node, Cycles{1000});
    });
    partition.release();
    for (const NodeId real : {kMembers[1], kMembers[2]}) {
      node.signal(real, Signal::kStart, parameter_for(real));
    }
  }

  void wait_unless_reset(Partition& partition) {
    try {
      partition.wait(Cycles{draw(6000)});
    } catch (const TransferError& error) {
      throw TimeoutError{error.what()};
    }
  }

  void take_greetings(Node& node, Cycles duration) {
    node.compute(duration);
    while (node.try_probe()) {
      const Message message = node.receive();
      ASSERT_EQ(message.bytes.size(), sizeof(witness::Greeting));
      const auto greeting = message.as<witness::Greeting>();
      Life& life = lives_.at(greeting.life);
      EXPECT_EQ(life.node, real_of(node, message.source));
      check_region(greeting.life, 0, bytes_of(greeting.first_words));
      life.handle = handle_in(message);
      life.entry = greeting.slow_function;
    }
    EXPECT_FALSE(node.try_probe(kAnyNode, Tag::any(Context{512}))) << "a message's tail";
  }

  // The workers.

  static void check_region(std::size_t life, std::size_t offset, ByteView found) {
    const Bytes right = region_of_life(life);
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_EQ(found[i] & ~kWritten, right[offset + i]) << "life " << life << ", byte " << i;
    }
  }

  void work(Node& node) {
    const std::size_t life = lives_.size();
    lives_.push_back({node.real_id()});
    const Region region = node.register_memory(region_of_life(life));
    lives_[life].handle = region.handle();
    node.on_call(kAddOne, [](NodeId, const auto& arguments) { return arguments.at(1) + 1; });
    while (!finished_) {
      if (node.now() < calm_) {
        const Open open{open_};
        attempt([&] { operate(node); });
      }
      // Leaving its messages alone for a while gives a reset more to discard.
      if (draw(4) == 0) node.compute(Cycles{draw(1500)});
      serve_until(node, nullptr);
      if (draw(8) == 0) check_region(life, 0, region.read());
    }
  }

  // Takes messages until `operation` is ready, or with none for a moment.
  void serve_until(Node& node, Waitable* operation) {
    do {
      Pending<Message> receive = node.start_receive();
      try {
        if (node.wait_any({operation, &receive}, Cycles{100 + draw(500)}) == 0) return;
      } catch (const TimeoutError&) {
        continue;
      }
      attempt([&] { take_letter(node, receive.wait()); });
    } while (operation != nullptr);
  }

  static Bytes reply_to(int tag) { return pattern(tag % 2 == 0 ? 40 : 900, ~tag); }

  void take_letter(Node& node, const Message& message) {
    Letter& letter = letters_.at(message.tag.value);
    const bool echo = is_riscv(letter.to);
    EXPECT_EQ(real_of(node, message.source), echo ? letter.to : letter.from);
    EXPECT_EQ(node.real_id(), echo ? letter.from : letter.to);
    EXPECT_EQ(message.bytes, pattern(letter.size, message.tag.value));
    EXPECT_FALSE(std::exchange(letter.received, true)) << "it came twice";
    if (message.wants_reply()) node.reply(message, reply_to(message.tag.value));
  }

  void operate(Node& node) {
    const int choice = draw(8);
    if (choice < 4) return send_letter(node, choice);
    // Mostly a recent life, whose handle may or may not be stale.
    const std::size_t life = lives_.size() - 1 - draw(std::min<std::size_t>(lives_.size(), 8));
    if (lives_[life].handle) choice < 7 ? use_region(node, life) : call(node, lives_[life]);
  }

  void send_letter(Node& node, int kind) {
    const NodeId peer{1 + draw(node.size() - 1)};
    const NodeId to = real_of(node, peer);
    const std::size_t size = is_riscv(to) || draw(2) == 0 ? draw(509) : 513 + draw(1500);
    const Tag tag{static_cast<int>(letters_.size())};
    letters_.push_back({node.real_id(), to, size});
    const Bytes bytes = pattern(size, tag.value);
    if (kind == 0 && !is_riscv(to)) {
      Pending<Message> request = node.start_request(peer, tag, bytes);
      serve_until(node, &request);
      EXPECT_EQ(request.wait().bytes, reply_to(tag.value));
      return;
    }
    const bool synchronous = kind == 1 && !is_riscv(to);
    Pending<void> send = node.start_send(
        peer, tag, bytes, synchronous ? SendMode::kSynchronous : SendMode::kStandard);
    // A RISC-V node that has no program holds its messages back for as long as that lasts.
    if (is_riscv(to)) return;
    serve_until(node, &send);
    send.wait();
  }

  void use_region(Node& node, std::size_t life) {
    const RegionHandle handle = *lives_[life].handle;
    const bool stale = lives_[life].over;
    const std::size_t offset = draw(witness::kRegionBytes);
    Bytes bytes = region_of_life(life);
    bytes.erase(bytes.begin(), bytes.begin() + offset);
    for (std::byte& byte : bytes) byte |= kWritten;
    const bool put = draw(2) == 0;
    Pending<void> transfer =
        put ? node.start_put(handle, offset, bytes) : node.start_get(handle, offset, bytes);
    serve_until(node, &transfer);
    transfer.wait();
    EXPECT_FALSE(stale) << "the handle of life " << life << " was honoured";
    check_region(life, offset, bytes);
  }

  void call(Node& node, const Life& life) {
    const std::uint32_t number = random_();
    const std::uint32_t turns = draw(200);
    EXPECT_EQ(node.call(life.node, life.entry, {turns, number}), number + 1);
  }

  Cpu cpu_;
  Machine machine_;
  Bytes image_;
  std::mt19937 random_;
  Cycles calm_;  // when resets and new operations end
  std::deque<Life> lives_;
  std::deque<Letter> letters_{witness::kFirstEchoTag};
  int open_ = 0;
  bool finished_ = false;
};

// --gtest_repeat with --gtest_shuffle tries other seeds.
inline void play_reset_trials(const std::string& topology, ByteView riscv_image = {}) {
  const unsigned first =
      GTEST_FLAG_GET(shuffle) ? 2 * testing::UnitTest::GetInstance()->random_seed() : 1;
  for (unsigned seed = first; seed < first + 2; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    ResetTrial trial{topology.substr(0, topology.find(':')), riscv_image, seed};
    EXPECT_NO_THROW(trial.play());
    EXPECT_GT(trial.successes, 0);
    EXPECT_GT(trial.failures, 0);
  }
}

}  // namespace weft::driver_test
