// One member's view of a binomial tree, which halves the ranks at each step. Every subtree is a run
// of ranks. The runs do not depend on the root, so neither does a reduction's rounding.
#pragma once

#include <optional>
#include <vector>

namespace weft::driver {

// How many of a run's ranks are in its lower half.
constexpr int lower_half(int count) { return (count + 1) / 2; }

struct Tree {
  struct Run {
    int leader = 0;
    int first = 0;
    int count = 0;
  };

  Tree(int rank, int size, int root) : own{root, 0, size} {
    for (Run run = own; run.count > 1;) {
      const int middle = run.first + lower_half(run.count);
      Run lower{run.first, run.first, middle - run.first};
      Run upper{middle, middle, run.count - lower.count};
      (run.leader < middle ? lower : upper).leader = run.leader;

      const Run& near = rank < middle ? lower : upper;
      if (run.leader == rank) {
        children.push_back(rank < middle ? upper : lower);
      } else if (near.leader == rank) {
        parent = run.leader;
        own = near;
      }
      run = near;
    }
  }

  std::optional<int> parent;
  Run own;                    // this member and all below it
  std::vector<Run> children;  // the largest first
};

}  // namespace weft::driver
