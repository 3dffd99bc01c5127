"""Runs the suites, and merges every model's coverage points by their place in the source.

Usage: measure_coverage.py BUILD JOBS REPORT TOGGLE_SECONDS SUITE...
"""

import json
import shutil
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from suites import DESIGNS_LEFT_OUT, list_cases, must_pass, run_case

LEAST_LINE_COVERAGE = 0.98


def line_numbers(ranges: str) -> set[int]:
    ends = [piece.split("-") for piece in ranges.split(",") if piece]
    return {line for end in ends for line in range(int(end[0]), int(end[-1]) + 1)}


def merge(build: Path) -> tuple[dict[tuple[str, int], bool], dict[tuple[str, int, str], bool]]:
    """Whether each line was covered, and whether each bit toggled."""
    scratch = build / "scratch"
    reached: dict[tuple[str, int, int, str], bool] = defaultdict(bool)
    spans: dict[tuple[str, int, int, str], set[int]] = defaultdict(set)
    bits: dict[tuple[str, int, str], bool] = defaultdict(bool)
    for listing in build.glob("verilated/*/points.json"):
        record = build / "hits" / listing.parent.name
        hits = record.read_bytes() if record.exists() else b""
        for index, path, line, column, kind, comment, ranges in json.loads(listing.read_text()):
            if not Path(path).is_relative_to(scratch):
                continue
            file = Path(path).relative_to(scratch).as_posix()
            hit = bool(hits and hits[index])
            if kind == "v_toggle":
                bits[file, line, comment] |= hit
            else:
                reached[file, line, column, comment] |= hit
                spans[file, line, column, comment] |= line_numbers(ranges) | {line}

    lines: dict[tuple[str, int], bool] = defaultdict(lambda: True)
    for point, hit in reached.items():
        for line in spans[point]:
            lines[point[0], line] &= hit
    return lines, bits


def main(build: Path, jobs: int, report: Path, toggle_seconds: int, suites: list[str]) -> None:
    report.unlink(missing_ok=True)
    shutil.rmtree(build / "hits", ignore_errors=True)
    (build / "hits").mkdir()
    cases = list_cases(build, suites)
    settings = {"WEFT_HITS": str(build / "hits")}
    # Watching toggles makes a case up to ten times slower, so long ones are finished without.
    toggling = settings | {"WEFT_TOGGLES": "1"}
    with ThreadPoolExecutor(jobs) as pool:
        runs = list(pool.map(lambda case: run_case(case, toggling, toggle_seconds), cases))
    for case, run in zip(cases, runs, strict=True):
        if run.outcome == "failed":
            sys.exit(f"{run.output[-2000:]}\n{case.title} failed, so its coverage does not count")
    cut_short = [case for case, run in zip(cases, runs, strict=True) if run.outcome == "timeout"]
    must_pass(cut_short, settings, jobs)

    lines, bits = merge(build)
    uncovered = defaultdict(list)
    for file, line in sorted(place for place, hit in lines.items() if not hit):
        uncovered[file].append(line)
        print(f"{file}:{line}: not covered")
    untoggled = defaultdict(list)
    for file, _, bit in sorted(place for place, hit in bits.items() if not hit):
        untoggled[file].append(bit)
    files = {f.relative_to(build / "scratch").as_posix() for f in build.glob("scratch/rtl/*/*.sv")}
    line_share, toggle_share = sum(lines.values()) / len(lines), sum(bits.values()) / len(bits)
    results = {
        "format": 1,
        "line": line_share,
        "toggle": toggle_share,
        "cases": len(cases),
        "cases_cut_short_for_toggles": len(cut_short),
        "lines": len(lines),
        "bits": len(bits),
        "uncovered": uncovered,
        "untoggled": untoggled,
        "designs_left_out": DESIGNS_LEFT_OUT,
        "files_without_points": sorted(files - {place[0] for place in [*lines, *bits]}),
    }
    report.write_text(json.dumps(results, indent=1) + "\n")
    print(f"{line_share:.2%} of {len(lines)} lines, {toggle_share:.2%} of {len(bits)} bits")
    if line_share < LEAST_LINE_COVERAGE:
        sys.exit(f"line coverage is below {LEAST_LINE_COVERAGE:.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]), sys.argv[5:])
