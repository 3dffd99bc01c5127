#include "report/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "weft/topology/types.hpp"

namespace weft::report {

namespace fs = std::filesystem;

namespace {

// Any number of outputs may go to a terminal, or to /dev/null.
bool is_one_file(const fs::path& path, const struct stat& other) {
  struct stat ours {};
  return stat(path.c_str(), &ours) == 0 && !S_ISCHR(ours.st_mode) && ours.st_dev == other.st_dev &&
         ours.st_ino == other.st_ino;
}

}  // namespace

bool is_open_as(const fs::path& path, int descriptor) {
  struct stat open_file {};
  return fstat(descriptor, &open_file) == 0 && is_one_file(path, open_file);
}

OutputFile::OutputFile(std::string flag, std::string name)
    : flag_{std::move(flag)}, name_{std::move(name)}, target_{name_}, draft_{name_} {
  std::error_code error;
  const fs::file_status status = fs::status(target_, error);
  if (!fs::status_known(status)) fail(error.message());
  if (fs::is_directory(status) || !target_.has_filename()) fail("give a file, not a folder");
  if (fs::exists(status) && access(name_.c_str(), W_OK) != 0) fail(std::strerror(errno));
  if (fs::is_other(status)) return;  // a pipe or a device is written in place

  // weakly_canonical() does not follow a link to a file that is yet to be made.
  while (!fs::exists(status) && fs::is_symlink(target_, error)) {
    target_ = target_.parent_path() / fs::read_symlink(target_);
  }
  target_ = fs::weakly_canonical(fs::absolute(target_), error);  // keeps a symbolic link intact
  if (error) fail(error.message());
  const fs::path folder = target_.parent_path();
  if (!fs::is_directory(folder, error)) fail(fmt::format("there is no folder {}", folder.string()));
  draft_ = folder / fmt::format("weft-{}-{}{}", flag_.substr(flag_.find_first_not_of('-')),
                                getpid(), target_.extension().string());
  if (!std::ofstream{draft_}) fail(std::strerror(errno));
  fs::remove(draft_, error);
  owns_draft_ = true;
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (owns_draft_) fs::remove(draft_, ignored);
}

void OutputFile::check_differs_from(const fs::path& other, std::string_view what) const {
  if (other.empty()) return;
  std::error_code ignored;
  struct stat status {};
  if (stat(other.c_str(), &status) == 0
          ? is_one_file(target_, status)
          : target_ == fs::weakly_canonical(fs::absolute(other), ignored)) {
    fail(fmt::format("it is also {}", what));
  }
}

void OutputFile::check_differs_from_streams() const {
  if (is_open_as(target_, STDOUT_FILENO)) fail("standard output goes there too");
  // A pipe loses nothing by also taking the messages, but a file would be replaced with them in it.
  if (owns_draft_ && is_open_as(target_, STDERR_FILENO)) fail("standard error goes there too");
}

void OutputFile::write_draft(const std::function<void(std::ostream&)>& writer) const {
  std::ofstream file{draft_, std::ios::binary};
  if (file) writer(file);
  file.close();
  if (!file) discard_draft(errno);
}

void OutputFile::sync_draft() const {
  if (!owns_draft_) return;
  const int file = open(draft_.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail(errno == ENOENT ? "it was not completed" : std::strerror(errno));
  const int error = fsync(file) == 0 ? 0 : errno;
  close(file);
  if (error != 0 && error != EINVAL) discard_draft(error);  // some file systems cannot sync
}

void OutputFile::commit() {
  if (!owns_draft_) return;
  std::error_code error;
  if (const fs::file_status old = fs::status(target_, error); fs::exists(old)) {
    fs::permissions(draft_, old.permissions(), error);
  }
  fs::rename(draft_, target_, error);
  if (error) fail(error.message());
  owns_draft_ = false;
}

bool OutputFile::keep_draft() {
  std::error_code ignored;
  const bool exists = owns_draft_ && fs::exists(draft_, ignored);
  owns_draft_ = false;
  return exists;
}

void OutputFile::discard_draft(int error) const {
  std::error_code ignored;
  if (owns_draft_) fs::remove(draft_, ignored);
  fail(std::strerror(error));
}

void OutputFile::fail(std::string_view reason) const {
  throw InputError{fmt::format("{}: cannot write '{}': {}", flag_, name_, reason)};
}

}  // namespace weft::report
