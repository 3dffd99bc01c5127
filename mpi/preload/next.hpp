// How the preloaded library takes the place of other libraries' functions, and still calls them.
#pragma once

#include <dlfcn.h>

// All else in the library is hidden, so that it cannot clash with a program's own names.
#define WEFT_EXPORT [[gnu::visibility("default")]]

// The definition of a libc function that the program would have had without this library.
#define WEFT_NEXT(function)                                   \
  [] {                                                        \
    static auto* const address = dlsym(RTLD_NEXT, #function); \
    return reinterpret_cast<decltype(&(function))>(address);  \
  }()

namespace weft::mpi {

// The same for MPI's, or null. Python opens its MPI privately, where RTLD_NEXT does not look.
void* find_next(const char* name);

}  // namespace weft::mpi
