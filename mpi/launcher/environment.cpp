#include "environment.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <map>

#include "protocol/calls.hpp"

namespace weft::mpi {
namespace {

using Variables = std::map<std::string, std::string>;

Variables inherited_variables() {
  Variables variables;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string text = *each;
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos || text.starts_with("WEFT_MPI_")) continue;
    variables.emplace(text.substr(0, sign), text.substr(sign + 1));
  }
  return variables;
}

void join_with_colon(std::string& list, const std::string& first, const std::string& second) {
  list = first.empty() || second.empty() ? first + second : first + ":" + second;
}

}  // namespace

RankEnvironment::RankEnvironment(const Job& job) {
  Variables variables = inherited_variables();
  variables[kProtocolVariable] = kProtocolVersion;
  variables[kClockVariable] = fmt::format("{}", job.clock_hz);
  variables[kSpeedVariable] = fmt::format("{}", job.node_speed.value_or(0));

  // Output must appear in simulated order, and survive a crash.
  variables.emplace("GFORTRAN_UNBUFFERED_PRECONNECTED", "y");
  variables.emplace("PYTHONUNBUFFERED", "1");
  // Python reads the clock as it caches a module, so a first run would differ from the next.
  variables.emplace("PYTHONDONTWRITEBYTECODE", "1");
  // Two libraries that libfabric links would catch a crash, hide its signal, and leave a file.
  variables.emplace("IPATH_NO_BACKTRACE", "1");
  variables.emplace("HFI_NO_BACKTRACE", "1");

  // LD_PRELOAD cannot hold a space or a colon, so the folder is named through a descriptor.
  std::error_code unknown;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  const std::filesystem::path installed = program.parent_path().parent_path() / "lib/weft";
  libraries_.reset(open(installed.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const std::string folder = fmt::format("/proc/{}/fd/{}", getpid(), libraries_.get());
  const std::string preload = folder + "/libweft_preload.so";
  preloads_ = access(preload.c_str(), R_OK) == 0;
  if (preloads_) {
    variables[kLibrariesVariable] = folder;
    std::string& preloaded = variables["LD_PRELOAD"];
    join_with_colon(preloaded, preloaded, preload);
    // AddressSanitizer would refuse to start, though the library replaces nothing that it needs.
    std::string& sanitizer = variables["ASAN_OPTIONS"];
    join_with_colon(sanitizer, "verify_asan_link_order=0", sanitizer);
  }
  for (const auto& [name, value] : variables) common_.push_back(fmt::format("{}={}", name, value));
}

// Of two with the same name, a program sees the first.
std::vector<std::string> RankEnvironment::variables(const Launch& launch, int number,
                                                    int socket) const {
  std::vector<std::string> all{fmt::format("{}={}", kSocketVariable, socket),
                               fmt::format("WEFT_MPI_RANK={}", number - launch.first),
                               fmt::format("WEFT_MPI_SIZE={}", launch.size)};
  all.insert(all.end(), launch.variables.begin(), launch.variables.end());
  all.insert(all.end(), common_.begin(), common_.end());
  return all;
}

}  // namespace weft::mpi
