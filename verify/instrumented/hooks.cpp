#include "hooks.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <verilated.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace weft::verify {
namespace {

int number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text ? std::stoi(text) : 0;
}

}  // namespace

const bool measuring = std::getenv("WEFT_TOGGLES") != nullptr;

int active_mutant() { return number_in("WEFT_MUTANT"); }

unsigned char* map_hits(const char* model, std::size_t points) {
  const std::size_t bytes = points + sizeof(EightHits);
  const char* folder = std::getenv("WEFT_HITS");
  if (!folder) return new unsigned char[bytes]{};

  const std::string path = std::string{folder} + "/" + model;
  const int file = open(path.c_str(), O_RDWR | O_CREAT, 0644);
  void* hits = MAP_FAILED;
  if (file >= 0 && ftruncate(file, static_cast<off_t>(bytes)) == 0) {
    hits = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  if (hits == MAP_FAILED) throw std::system_error{errno, std::generic_category(), path};
  close(file);
  return static_cast<unsigned char*>(hits);
}

// Tests make their own contexts, so the linker sends VerilatedContext's constructor here.
void construct(VerilatedContext* context) asm("__real__ZN16VerilatedContextC1Ev");
void construct_and_seed(VerilatedContext* context) asm("__wrap__ZN16VerilatedContextC1Ev");

void construct_and_seed(VerilatedContext* context) {
  construct(context);
  if (const int seed = number_in("WEFT_RANDOM_STATE")) {
    context->randReset(2);
    context->randSeed(seed);
  }
}

}  // namespace weft::verify
