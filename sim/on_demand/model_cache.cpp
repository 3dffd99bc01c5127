#include "on_demand/model_cache.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>
#include <verilated.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <mutex>

#include "weft/topology/types.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

fs::path cache_folder() {
  for (const auto& [variable, below] :
       {std::pair{"WEFT_CACHE", "."}, {"XDG_CACHE_HOME", "weft"}, {"HOME", ".cache/weft"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0')
      return fs::absolute(value).append(below).lexically_normal();
  }
  throw InputError{"routers are built into a cache: set WEFT_CACHE to a folder for it"};
}

// The arguments of build_model.
std::vector<std::string> build_arguments(const ModelRecipe& recipe) {
  const std::string version = VERILATOR_VERSION;
  std::vector<std::string> arguments{version.substr(0, version.find(' ')),
                                     recipe.traced ? "1" : "0", "--top-module", recipe.top};
  if (recipe.traced) arguments.insert(arguments.end(), {"--trace-fst", "-DWEFT_TRACED"});
  for (const auto& [name, value] : recipe.parameters) {
    arguments.push_back(fmt::format("-G{}={}", name, value));
  }
  for (const SourceFile& file : embedded_sources()) {
    if (file.name.ends_with(".sv")) arguments.emplace_back(file.name);
  }
  return arguments;
}

// A hash of the sources, the parameters and the tools.
std::string cache_key(const std::vector<std::string>& arguments) {
  std::string all = fmt::format("{} {}", __VERSION__, fmt::join(arguments, " "));
  for (const SourceFile& file : embedded_sources()) all += file.text;
  return to_string(boost::uuids::name_generator_sha1{boost::uuids::ns::oid()}(all));
}

// The system releases the lock when its holder ends, however that happens.
class FileLock {
 public:
  explicit FileLock(const fs::path& path)
      : descriptor_{open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666)} {
    if (descriptor_ < 0) throw fs::filesystem_error{"", {errno, std::generic_category()}};
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    std::cerr << "weft: waiting for another run to build the same model\n";
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() { close(descriptor_); }

 private:
  int descriptor_;
};

// Returns its exit status, and leaves what it prints in the file `log`.
int run_build_script(const fs::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/bin/sh", "build_model"});
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "log", O_CREAT | O_WRONLY, 0666);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status)) return -1;
  return WEXITSTATUS(status);
}

// The library gets its name only once it is whole. Each build has a folder of its own, because the
// compiler of a run that was killed may still be at work.
void build_library(const ModelRecipe& recipe, const fs::path& library) {
  constexpr int kToolIsMissing = 2;
  std::cerr << fmt::format("weft: building {}{}, once, into {}\n", recipe.description,
                           recipe.traced ? " for waveforms" : "", library.parent_path().string());
  for (const auto& entry : fs::directory_iterator{library.parent_path()}) {
    std::error_code in_use;  // what cannot be removed now will be at the next build
    const bool is_abandoned = entry.is_directory() && entry.path().stem() == library.filename();
    if (is_abandoned) fs::remove_all(entry.path(), in_use);
  }
  std::string name = library.string() + ".XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw fs::filesystem_error{"", {errno, std::generic_category()}};
  const fs::path folder = name;
  for (const SourceFile& file : embedded_sources()) std::ofstream{folder / file.name} << file.text;

  const int status = run_build_script(folder, build_arguments(recipe));
  if (status == 0) fs::rename(folder / "model.so", library);
  if (status != 0 && status != kToolIsMissing) {
    throw InputError{
        fmt::format("could not build {}; see {}", recipe.description, (folder / "log").string())};
  }
  std::string advice;
  std::getline(std::ifstream{folder / "log"}, advice);
  fs::remove_all(folder);
  if (status != 0) throw InputError{fmt::format("to build {}, {}", recipe.description, advice)};
}

MakeModel* open_library(const ModelRecipe& recipe) {
  const fs::path folder = cache_folder();
  const fs::path library =
      folder / fmt::format("{}-{}.so", recipe.top, cache_key(build_arguments(recipe)));
  try {
    if (!fs::exists(library)) {
      fs::create_directories(folder);
      const FileLock lock{library.string() + ".lock"};
      if (!fs::exists(library)) build_library(recipe, library);
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError{fmt::format("cannot write the cache {}: {}; set WEFT_CACHE to another folder",
                                 folder.string(), error.code().message())};
  }
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = handle != nullptr ? dlsym(handle, kMakeModelSymbol) : nullptr;
  if (function != nullptr) return reinterpret_cast<MakeModel*>(function);
  throw InputError{fmt::format(
      "cannot load {}. Remove that file if it is damaged; a program must be linked with -rdynamic",
      dlerror())};
}

}  // namespace

// A library stays loaded until the process ends, so this list does too.
MakeModel* load_model(const ModelRecipe& recipe) {
  static std::mutex mutex;
  static std::map<std::tuple<std::string, std::map<std::string, int>, bool>, MakeModel*> loaded;
  const std::scoped_lock lock{mutex};
  MakeModel*& function = loaded[{recipe.top, recipe.parameters, recipe.traced}];
  if (function == nullptr) function = open_library(recipe);
  return function;
}

}  // namespace weft
