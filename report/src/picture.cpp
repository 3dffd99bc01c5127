#include "report/picture.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <cstdio>
#include <cstring>

#include "report/scratch_file.hpp"
#include "weft/topology/types.hpp"

namespace weft::report {

std::string picture_format(std::string_view file_name) {
  const std::string name = boost::to_lower_copy(std::string{file_name});
  if (name.ends_with(".svg")) return "svg";
  if (name.ends_with(".png")) return "png";
  if (name.ends_with(".dot") || name.ends_with(".gv")) return "dot";
  throw InputError{fmt::format("'{}' must end in .svg, .png or .dot", file_name)};
}

std::string draw(const std::string& dot_source, const std::string& format) {
  if (format == "dot") return dot_source;
  const ScratchFile source{dot_source};
  const ScratchFile picture;

  std::string program = "dot";
  std::string format_flag = "-T" + format;
  const std::array<char*, 3> argv = {program.data(), format_flag.data(), nullptr};
  posix_spawn_file_actions_t redirections;
  posix_spawn_file_actions_init(&redirections);
  posix_spawn_file_actions_adddup2(&redirections, fileno(source.file()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&redirections, fileno(picture.file()), STDOUT_FILENO);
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
  return picture.contents();
}

}  // namespace weft::report
