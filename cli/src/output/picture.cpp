#include "output/picture.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>

#include "input/text.hpp"
#include "weft/topology/types.hpp"

namespace weft::cli {
namespace {

// Files rather than pipes, so that neither process can block the other.
using ScratchFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

ScratchFile scratch_file(std::string_view contents) {
  ScratchFile file{std::tmpfile(), std::fclose};
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fflush(file.get()) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot write a temporary file"};
  }
  std::rewind(file.get());
  return file;
}

std::string contents_of(const ScratchFile& file) {
  std::fseek(file.get(), 0, SEEK_END);
  std::string bytes(std::ftell(file.get()), '\0');
  std::rewind(file.get());
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  return bytes;
}

}  // namespace

std::string picture_format(std::string_view file_name) {
  const std::string name = lower_case(file_name);
  if (name.ends_with(".svg")) return "svg";
  if (name.ends_with(".png")) return "png";
  if (name.ends_with(".dot") || name.ends_with(".gv")) return "dot";
  throw InputError{fmt::format("'{}' must end in .svg, .png or .dot", file_name)};
}

std::string draw(const std::string& dot_source, const std::string& format) {
  if (format == "dot") return dot_source;
  const ScratchFile source = scratch_file(dot_source);
  const ScratchFile picture = scratch_file("");

  std::string program = "dot";
  std::string format_flag = "-T" + format;
  const std::array<char*, 3> argv = {program.data(), format_flag.data(), nullptr};
  posix_spawn_file_actions_t redirections;
  posix_spawn_file_actions_init(&redirections);
  posix_spawn_file_actions_adddup2(&redirections, fileno(source.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&redirections, fileno(picture.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &redirections, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&redirections);
  if (error != 0) {
    throw InputError{fmt::format("cannot run Graphviz's dot ({}); `scripts/setup sim` installs it",
                                 std::strerror(error))};
  }

  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) {
    throw InputError{"Graphviz's dot could not draw this network; --picture FILE.dot saves it"};
  }
  return contents_of(picture);
}

}  // namespace weft::cli
