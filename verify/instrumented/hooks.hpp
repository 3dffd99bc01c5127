// What the instrumented models call. The environment decides what a run does:
//   WEFT_MUTANT        the number of the active mutant
//   WEFT_HITS          a folder in which to record coverage
//   WEFT_TOGGLES       if set, toggles are recorded as well as lines
//   WEFT_RANDOM_STATE  a seed for every register's and memory's first value
#pragma once

#include <cstddef>
#include <cstdint>

namespace weft::verify {

int active_mutant();
extern const bool measuring;  // toggles

// A byte for each coverage point of a model. With WEFT_HITS they are a mapped file, so nothing
// has to be written when a model or a process ends.
unsigned char* map_hits(const char* model, std::size_t points);

using EightHits [[gnu::may_alias, gnu::aligned(1)]] = std::uint64_t;

}  // namespace weft::verify

// Toggle checks are most of a model's text, and would take minutes to optimise.
#define WEFT_IF_MEASURING \
  if (weft::verify::measuring) [&]() __attribute__((noinline, optimize("O0")))
#define WEFT_UNSEEN(hits, mask) (~*reinterpret_cast<weft::verify::EightHits*>(hits) & (mask))
// The copy starts at zero, so a bit that falls has also risen.
#define WEFT_TOGGLE(hit, copy, updated)  \
  do {                                   \
    const std::uint64_t before = (copy); \
    (copy) = (updated);                  \
    if ((copy) < before) (hit) = 1;      \
  } while (false)
