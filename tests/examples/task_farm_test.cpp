// The farm example's library.
#include "farm/task_farm.hpp"

#include "host_driver/fixture.hpp"

namespace weft::driver_test {
namespace {

using farm::TaskState;

void double_number(farm::Subtask& task) {
  const int number = value_of<int>(task.block("N").read());
  task.node().compute(Cycles{1000 + 1000 * number});
  task.block("N").write(0, bytes_of(2 * number));
}

void double_twice(farm::Subtask& task) {
  double_number(task);
  task.rendezvous();
  double_number(task);
}

void on_farm(Machine machine, const std::function<void(farm::Farm&)>& main_task) {
  const farm::Library library{{{"M", 1}, {"N", sizeof(int)}},
                              {{"ONCE", double_number}, {"TWICE", double_twice}}};
  machine.on_start(farm::Subtask::program(library));
  machine.run({3}, [&](Node& node) {
    farm::Farm tasks{node, library, {kFirst, kLast}};
    main_task(tasks);
  });
}

int number_of(farm::Farm& tasks, NodeId task) {
  int number = -1;
  tasks.copy_out(task, "N", writable_bytes_of(number));
  return number;
}

TEST_P(Driver, AFarmReportsTasksInTheOrderThatTheyStop) {
  on_farm(make(), [](farm::Farm& tasks) {
    const NodeId slow = tasks.create();
    const NodeId quick = tasks.create();
    tasks.copy_in(slow, "N", bytes_of(5));
    tasks.copy_in(quick, "N", bytes_of(1));
    for (const NodeId task : {slow, quick}) tasks.schedule(task, "ONCE");
    EXPECT_EQ(tasks.query(quick), TaskState::kRunning);
    while (tasks.query(quick) == TaskState::kRunning) {
    }
    EXPECT_EQ(tasks.wait_any(), quick);
    EXPECT_EQ(tasks.wait_any(), slow);

    for (const NodeId task : {slow, quick}) tasks.schedule(task, "ONCE");
    tasks.wait_all();
    EXPECT_EQ(number_of(tasks, slow), 20);
    EXPECT_EQ(number_of(tasks, quick), 4);
    EXPECT_THAT(complaint<UsageError>([&] { tasks.wait_any(); }), HasSubstr("no task to wait"));
  });
}

TEST_P(Driver, AtARendezvousATasksBlocksMayBeCopiedAndAnEndedTaskFreesItsNode) {
  on_farm(make(), [](farm::Farm& tasks) {
    const NodeId task = tasks.create();
    refuses([&] { tasks.schedule(task, "THRICE"); }, "no subroutine THRICE");
    refuses([&] { tasks.copy_in(task, "X", {}); }, "no block X");
    refuses([&] { tasks.resume(task); }, "not at a rendezvous");
    tasks.copy_in(task, "N", bytes_of(1));
    tasks.schedule(task, "TWICE");
    refuses([&] { number_of(tasks, task); }, "is running");
    EXPECT_EQ(tasks.wait(task), TaskState::kAtRendezvous);
    EXPECT_EQ(number_of(tasks, task), 2);
    tasks.copy_in(task, "N", bytes_of(3));
    tasks.resume(task);
    EXPECT_EQ(tasks.wait(task), TaskState::kIdle);
    EXPECT_EQ(number_of(tasks, task), 6);

    tasks.create();
    caught<LimitError>([&] { tasks.create(); });
    tasks.end(task);
    refuses([&] { tasks.query(task); }, "does not exist");
    EXPECT_EQ(tasks.create(), task);
    EXPECT_EQ(number_of(tasks, task), 0);
  });
}

}  // namespace
}  // namespace weft::driver_test
