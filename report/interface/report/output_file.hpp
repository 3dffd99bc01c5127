// A file that the user asked for: checked before the run, and replaced only when it is complete.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>

namespace weft::report {

// Whether `descriptor`, such as STDOUT_FILENO, leads to this file or pipe.
bool is_open_as(const std::filesystem::path& path, int descriptor);

class OutputFile {
 public:
  // Throws InputError, naming `flag`, if the file could not be written. Creates nothing.
  OutputFile(std::string flag, std::string name);
  ~OutputFile();  // removes a draft that was not committed or kept
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // Throws InputError if writing this would overwrite `other`, which is described as `what`.
  void check_differs_from(const std::filesystem::path& other, std::string_view what) const;
  void check_differs_from_streams() const;  // standard output and standard error

  const std::string& flag() const { return flag_; }
  const std::string& name() const { return name_; }
  const std::filesystem::path& draft() const { return draft_; }  // where to write

  // These throw InputError, and leave the old file as it was.
  void write_draft(const std::function<void(std::ostream&)>& writer) const;
  void sync_draft() const;  // a disk may report a failed write only when it is synced
  void commit();

  // Leaves the draft on disk. False if there is none.
  bool keep_draft();

 private:
  [[noreturn]] void discard_draft(int error) const;
  [[noreturn]] void fail(std::string_view reason) const;

  std::string flag_;
  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  bool owns_draft_ = false;
};

}  // namespace weft::report
