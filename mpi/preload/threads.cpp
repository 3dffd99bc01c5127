#include "preload/threads.hpp"

#include <dirent.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "preload/libc_time.hpp"
#include "preload/next.hpp"

namespace weft::mpi {
namespace {

constexpr int kMicrosecondsBetweenLooks = 50;

thread_local int turns_held = 0;

// The state follows the thread's name, which is in brackets.
bool is_runnable(int thread) {
  std::FILE* file =
      std::fopen(("/proc/self/task/" + std::to_string(thread) + "/stat").c_str(), "r");
  if (file == nullptr) return false;
  std::array<char, 64> text{};
  const char* end = std::fgets(text.data(), text.size(), file) == nullptr
                        ? nullptr
                        : std::strrchr(text.data(), ')');
  std::fclose(file);
  return end != nullptr && (end[2] == 'R' || end[2] == 'D');
}

}  // namespace

void Threads::lock() {
  if (turns_held++ == 0) take_turn();
}

void Threads::unlock() {
  if (--turns_held == 0) pass_turn();
}

void Threads::take_turn() {
  std::unique_lock guard{mutex_};
  turn_has_passed_.wait(guard, [this, ticket = tickets_++] { return serving_ == ticket; });
}

void Threads::pass_turn() {
  const std::lock_guard guard{mutex_};
  ++serving_;
  turn_has_passed_.notify_all();
}

bool Threads::any_is_busy(bool sleepers) {
  if (sleepers && threads_in_real_sleeps > 0) return true;
  std::unique_lock guard{mutex_};
  const std::map<int, std::uint64_t> aside = aside_;
  guard.unlock();
  DIR* folder = opendir("/proc/self/task");
  if (folder == nullptr) return false;
  bool busy = false;
  for (const dirent* entry = nullptr; !busy && (entry = readdir(folder)) != nullptr;) {
    const int thread = std::atoi(entry->d_name);
    if (thread == 0 || thread == gettid()) continue;
    busy = aside.contains(thread) ? aside.at(thread) != progress_ : is_runnable(thread);
  }
  closedir(folder);
  return busy;
}

bool Threads::others_have_work(bool sleepers) {
  if (const std::lock_guard guard{mutex_}; tickets_ > serving_ + 1) return true;
  return any_is_busy(sleepers);
}

bool Threads::stand_aside(bool sleepers, std::chrono::milliseconds patience) {
  const std::uint64_t seen = progress_;
  std::unique_lock guard{mutex_};
  aside_[gettid()] = seen;
  guard.unlock();
  pass_turn();
  for (std::chrono::microseconds waited{0};
       waited < patience && progress_ == seen && any_is_busy(sleepers);
       waited += std::chrono::microseconds{kMicrosecondsBetweenLooks}) {
    WEFT_NEXT(usleep)(kMicrosecondsBetweenLooks);
  }
  take_turn();
  guard.lock();
  aside_.erase(gettid());
  return progress_ != seen;
}

}  // namespace weft::mpi
