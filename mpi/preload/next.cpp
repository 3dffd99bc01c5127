#include "preload/next.hpp"

#include <link.h>

#include <string>
#include <vector>

namespace weft::mpi {

void* find_next(const char* name) {
  if (void* found = dlsym(RTLD_NEXT, name)) return found;
  std::vector<std::string> libraries;
  const auto list = [](dl_phdr_info* library, std::size_t /*size*/, void* names) {
    static_cast<std::vector<std::string>*>(names)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(list, &libraries);
  for (const std::string& library : libraries) {
    if (library.empty() || library.find("libweft") != std::string::npos) continue;
    void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) continue;
    void* found = dlsym(handle, name);
    dlclose(handle);
    if (found != nullptr) return found;
  }
  return nullptr;
}

}  // namespace weft::mpi
