"""Runs the suites with every register and memory starting at random.

Usage: random_state.py BUILD JOBS SEED SUITE...
"""

import sys
from pathlib import Path

from suites import list_cases, must_pass

if __name__ == "__main__":
    build, jobs, seed, *suites = sys.argv[1:]
    print(f"WEFT_RANDOM_STATE={seed}", flush=True)
    must_pass(list_cases(Path(build), suites), {"WEFT_RANDOM_STATE": seed}, int(jobs))
