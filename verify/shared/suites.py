"""Lists and runs the test cases of the instrumented build, each in a process of its own."""

import json
import os
import re
import select
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

LIMIT_SECONDS = 600
ENDED_FROM_OUTSIDE = (signal.SIGINT, signal.SIGTERM, signal.SIGKILL)
# These take minutes to instrument, so the cases that need them are not run.
DESIGNS_LEFT_OUT = ("ulx3s-crossbar", "ulx3s-omega")
NEEDS_ONE_LEFT_OUT = re.compile(r"ulx3s_(crossbar|omega)|Traffic\.WhatADesignCannotDo")


@dataclass(frozen=True)
class Case:
    program: Path
    name: str

    @property
    def title(self) -> str:
        return f"{self.program.name}:{self.name}"


@dataclass(frozen=True)
class Run:
    outcome: str  # passed, failed or timeout
    seconds: float  # of CPU, like every limit here, so that a busy machine changes no verdict
    output: str
    models: frozenset[str]  # those that ran


def list_cases(build: Path, suites: list[str]) -> list[Case]:
    cases = []
    for suite in suites:
        program = build / "tests" / "bin" / suite
        with tempfile.NamedTemporaryFile() as listing:
            command = [str(program), "--gtest_list_tests", f"--gtest_output=json:{listing.name}"]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            for group in json.load(listing)["testsuites"]:
                cases += [Case(program, f"{group['name']}.{t['name']}") for t in group["testsuite"]]
    print(f"Left out: the designs {' and '.join(DESIGNS_LEFT_OUT)}", flush=True)
    return [case for case in cases if not NEEDS_ONE_LEFT_OUT.search(case.name)]


def seconds_used(group: int) -> float:
    """By the processes of a group, and by those that they have waited for."""
    ticks = 0
    for process in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            if os.getpgid(int(process)) == group:
                fields = Path("/proc", process, "stat").read_text().rpartition(")")[2].split()
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def ends_in_time(leader: int, limit: int) -> bool:
    with open(os.pidfd_open(leader)) as ended:
        while not select.select([ended], [], [], 0.2)[0]:
            if seconds_used(leader) >= limit:
                return False
    return True


def run_case(case: Case, settings: dict[str, str], limit: int = LIMIT_SECONDS) -> Run:
    """Ends the case at its first failed check. `settings` are the variables of hooks.hpp."""
    hooks = ("WEFT_MUTANT", "WEFT_TOGGLES", "WEFT_RANDOM_STATE")
    environment = {key: value for key, value in os.environ.items() if key not in hooks}
    # The kernel's limit ends a case that outlives this script.
    command = ["prlimit", f"--cpu={2 * limit + 5}:", "--core=0", str(case.program)]
    command += [f"--gtest_filter={case.name}", "--gtest_break_on_failure"]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        hits = Path(folder, "hits")
        hits.mkdir()
        environment |= {"WEFT_HITS": str(hits), "TMPDIR": folder} | settings
        process = subprocess.Popen(
            command, env=environment, cwd=folder, stdout=log, stderr=log, start_new_session=True
        )
        in_time = ends_in_time(process.pid, limit)
        os.killpg(process.pid, signal.SIGKILL)  # a case that fails leaves its virtual board running
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read().decode(errors="replace")
        models = frozenset(model.name for model in hits.iterdir() if any(model.read_bytes()))
    if not in_time:
        return Run("timeout", limit, output, models)
    if -process.returncode in ENDED_FROM_OUTSIDE:
        sys.exit(f"{case.title} was ended from outside, which is no verdict")
    outcome = "failed" if process.returncode else "passed"
    return Run(outcome, usage.ru_utime + usage.ru_stime, output, models)


def must_pass(cases: list[Case], settings: dict[str, str], jobs: int) -> dict[Case, Run]:
    """Exits, once all have run, unless all passed."""

    def reported(case: Case) -> Run:
        run = run_case(case, settings)
        if run.outcome != "passed":
            print(f"{case.title}: {run.outcome}\n{run.output[-2000:]}", flush=True)
        return run

    with ThreadPoolExecutor(jobs) as pool:
        runs = dict(zip(cases, pool.map(reported, cases), strict=True))
    if failures := sum(run.outcome != "passed" for run in runs.values()):
        sys.exit(f"{failures} of {len(cases)} cases did not pass")
    print(f"{len(cases)} cases passed in {sum(r.seconds for r in runs.values()):.0f} s", flush=True)
    return runs
