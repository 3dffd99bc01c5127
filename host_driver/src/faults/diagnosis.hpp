// Locates faults from surveys. Each part is judged by its own history, so that one part's permanent
// fault says nothing about another's transient one.
#pragma once

#include <map>
#include <vector>

#include "survey.hpp"

namespace weft::faults {

// How long a link may take to come up, beyond its round trips. It is also the pause between surveys
// while any part is in doubt.
inline constexpr Cycles kLinkRecovery{100};

// How long a link takes to come up after one error, and must be quiet to count as healthy again.
Cycles settling_time(const Link& link);

class Diagnosis {
 public:
  explicit Diagnosis(const Topology& topology) : topology_{topology} {}

  // Returns the verdicts that this survey settles. An element's is never permanent, since only a
  // restart can tell.
  std::vector<Incident> add(const Survey& survey);

  // Suppresses the errors that this part's links show now, whose cause is known, unless they go on.
  void suppress(const Component& part, Cycles now);

  // Call this after a gap in surveying, so that the gap does not count towards a fault's duration.
  void resume(Cycles now);

  bool undecided() const { return !suspects_.empty() || !silent_since_.empty(); }

 private:
  struct Suspect {
    Cycles since;   // when its errors were first seen, or last suppressed
    Cycles latest;  // the end of the last survey that showed it
    bool suppressed = false;
    LinkEvidence shown{};
  };

  void judge_elements(const Survey& survey, std::vector<Incident>& verdicts);
  void judge_nodes(const Survey& survey, std::vector<Incident>& verdicts);
  void judge_links(const Survey& survey, std::vector<Incident>& verdicts);
  void note_links(const Survey& survey);
  void suppress_overlong_packets(const Survey& survey);
  const char* transient_fault(LinkId link, const LinkEvidence& shown) const;
  bool sender_was_starved(LinkId link) const;

  const Topology& topology_;
  std::map<LinkId, Suspect> suspects_;
  std::map<NodeId, Cycles> silent_since_;
  Cycles previous_start_;  // of the previous survey
  Cycles previous_end_;
};

}  // namespace weft::faults
