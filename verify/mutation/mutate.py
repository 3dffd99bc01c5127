"""Switches on each mutant in turn, and runs the tests of its module until one fails.

Usage: mutate.py BUILD JOBS REPORT SUITE...
"""

import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from suites import DESIGNS_LEFT_OUT, Case, Run, list_cases, must_pass, run_case

LEAST_CAUGHT = 0.93
TIMEOUTS_FOR_A_HANG = 3  # one case may be slow only because an idle part is no longer skipped
TESTS_OF_FOLDER = {
    "adapter_dma": "adapter",
    "bsa": "adapter",
    "boards": "board",
    "traffic": "board",
}

Mutant = dict[str, Any]


def is_own(case: Case, mutant: Mutant) -> bool:
    """Whether the case's suite is named after the part that the mutant is in."""
    folder = Path(mutant["file"]).parent.name
    return TESTS_OF_FOLDER.get(folder, folder) in case.program.name


class Campaign:
    def __init__(self, build: Path, baseline: dict[Case, Run], earlier: list[Mutant]) -> None:
        self.baseline = baseline
        self.held_by = {
            listing.parent.name: json.loads(listing.read_text())
            for listing in build.glob("verilated/*/mutants.json")
        }
        # A case that runs few modules looks more closely at each.
        self.breadth = {
            case: len({number for model in run.models for number in self.held_by[model]})
            for case, run in baseline.items()
        }
        self.last_caught_by = {mutant["name"]: mutant.get("case") for mutant in earlier}
        self.catches = Counter((mutant.get("case", ""), mutant["file"]) for mutant in earlier)

    def cases_for(self, mutant: Mutant) -> list[Case]:
        """All that run a model with the mutant in it, and only those, so no other failure counts.

        The order changes no verdict. Cases come early if they are cheap, run few modules, belong to
        the mutant's own part, or have caught others.
        """
        cases = [
            case
            for case, run in self.baseline.items()
            if any(mutant["number"] in self.held_by[model] for model in run.models)
        ]
        promise: Counter[str] = Counter({self.last_caught_by.get(mutant["name"]) or "": 10**6})
        for (title, where), count in list(self.catches.items()):
            promise[title] += count * (20 if where == mutant["file"] else 4)

        def rank(case: Case) -> float:
            chance = (1 + promise[case.title]) * (10 if is_own(case, mutant) else 1)
            return self.baseline[case].seconds * self.breadth[case] / chance

        return sorted(cases, key=rank)

    def judge(self, mutant: Mutant) -> Mutant:
        cases = self.cases_for(mutant)
        verdict: Mutant = {"outcome": "survived", "cases_run": len(cases)}
        timeouts = 0
        for case in cases:
            limit = round(3 + 10 * self.baseline[case].seconds)
            run = run_case(case, {"WEFT_MUTANT": str(mutant["number"])}, limit)
            timeouts += run.outcome == "timeout"
            if run.outcome == "failed" or timeouts == TIMEOUTS_FOR_A_HANG:
                self.catches[case.title, mutant["file"]] += 1
                own = is_own(case, mutant)
                verdict = {"outcome": run.outcome, "case": case.title, "own_suite": own}
                break
        detail = verdict.get("case", f"{mutant['before']}  ->  {mutant['after']}")
        place = f"{mutant['file']}:{mutant['line']}"
        print(mutant["number"], place, verdict["outcome"], detail, flush=True)
        return mutant | verdict


def main(build: Path, jobs: int, report: Path, suites: list[str]) -> None:
    # An earlier report only suggests which case to try first.
    earlier = json.loads(report.read_text())["mutants"] if report.exists() else []
    report.unlink(missing_ok=True)
    drawn = json.loads((build / "scratch" / "rtl" / "drawn.json").read_text())
    campaign = Campaign(build, must_pass(list_cases(build, suites), {}, jobs), earlier)
    with ThreadPoolExecutor(jobs) as pool:
        mutants = list(pool.map(campaign.judge, drawn.pop("mutants")))

    outcomes = Counter(mutant["outcome"] for mutant in mutants)
    caught = 1 - outcomes["survived"] / len(mutants)
    counts = {outcome: outcomes[outcome] for outcome in ("failed", "timeout", "survived")}
    counts["caught_by_own_suite"] = sum(mutant.get("own_suite", False) for mutant in mutants)
    counts["survived_with_no_case"] = sum(mutant.get("cases_run") == 0 for mutant in mutants)
    results = {"format": 1, **drawn, "designs_left_out": DESIGNS_LEFT_OUT, "caught": caught}
    results |= {**counts, "mutants": mutants}
    report.write_text(json.dumps(results, indent=1) + "\n")
    print(f"{caught:.1%} of {len(mutants)} mutants caught: {counts}")
    if caught < LEAST_CAUGHT:
        sys.exit(f"fewer than {LEAST_CAUGHT:.0%} were caught")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:])
