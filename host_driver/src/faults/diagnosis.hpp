// From surveys to the parts that explain them. Each part is judged by its own history, so that one
// part's lasting fault says nothing about another's passing one.
#pragma once

#include <map>
#include <vector>

#include "survey.hpp"

namespace weft::faults {

// How long a link may take to come up, beyond its round trips. It is also the pause between surveys
// while any part is in doubt.
inline constexpr Cycles kLinkRecovery{100};

// How long the link takes to come up after one error, and must be quiet to count as well again.
Cycles settling_time(const Link& link);

class Diagnosis {
 public:
  explicit Diagnosis(const Topology& topology) : topology_{topology} {}

  // Returns the verdicts that this survey settles. An element's is never permanent, since only a
  // restart can tell.
  std::vector<Incident> add(const Survey& survey);

  // Whatever this part's links show now has a known cause. They are blamed only if it goes on.
  void excuse(const Component& part, Cycles now);

  // Nobody knows whether any trouble went on since the last survey, so that time does not count.
  void resume(Cycles now);

  bool undecided() const { return !troubled_links_.empty() || !silent_since_.empty(); }

 private:
  struct Trouble {
    Cycles since;   // it had begun by then, and has had no excuse since
    Cycles latest;  // the end of the last survey that showed it
    bool excused = false;
    LinkEvidence shown{};
  };

  void judge_elements(const Survey& survey, std::vector<Incident>& verdicts);
  void judge_nodes(const Survey& survey, std::vector<Incident>& verdicts);
  void judge_links(const Survey& survey, std::vector<Incident>& verdicts);
  void note_links(const Survey& survey);
  void excuse_overlong_packets(const Survey& survey);
  const char* passing_fault(LinkId link, const LinkEvidence& shown) const;
  bool sender_was_starved(LinkId link) const;

  const Topology& topology_;
  std::map<LinkId, Trouble> troubled_links_;
  std::map<NodeId, Cycles> silent_since_;
  Cycles previous_start_;  // of a survey
  Cycles previous_end_;
};

}  // namespace weft::faults
