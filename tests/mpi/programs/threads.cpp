// A second thread calls MPI while the first sleeps, and then waits for it with a time-out. Prints
// whether that wait succeeded, and the simulated seconds.
#include <mpi.h>

#include <chrono>
#include <cstdio>
#include <future>
#include <thread>

int main() {
  using namespace std::chrono_literals;
  int level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
  std::future<void> barriers = std::async(std::launch::async, [] {
    for (int i = 0; i < 20; ++i) MPI_Barrier(MPI_COMM_WORLD);
    std::this_thread::sleep_for(50ms);
  });
  for (int i = 0; i < 100; ++i) std::this_thread::sleep_for(1us);
  const bool ended = barriers.wait_for(10min) == std::future_status::ready;
  std::this_thread::sleep_for(100s);
  std::printf("%d %.0f\n", ended, MPI_Wtime());
  return MPI_Finalize();
}
