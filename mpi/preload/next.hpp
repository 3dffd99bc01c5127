// How the preloaded library takes the place of other libraries' functions, and still calls them.
#pragma once

#include <dlfcn.h>

#include <atomic>

// All else in the library is hidden, so that it cannot clash with a program's own names.
#define WEFT_EXPORT [[gnu::visibility("default")]]

// The definition of a libc function that the program would have had without this library. It takes
// no lock, since a lock may itself call such a function.
#define WEFT_NEXT(function)                                         \
  [] {                                                              \
    static constinit std::atomic<void*> address = nullptr;          \
    if (address == nullptr) address = dlsym(RTLD_NEXT, #function);  \
    return reinterpret_cast<decltype(&(function))>(address.load()); \
  }()

namespace weft::mpi {

// The same for MPI's, or null. Python opens its MPI privately, where RTLD_NEXT does not look.
void* find_next(const char* name);

}  // namespace weft::mpi
