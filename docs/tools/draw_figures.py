"""Writes docs/pictures/*.svg, and the cycles in docs/message.md."""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from timing_diagram import timing_diagram
from waveform import Waveform

DOCS = Path(__file__).resolve().parents[1]
STEP = re.compile(r"^\| \d+ (\| (\w+) \| `(\S+)` (rises|falls) \|)", re.MULTILINE)
STYLE = """-Gbgcolor=white -Gpad=0.15 -Gfontname=Helvetica -Gfontsize=12 -Nfontname=Helvetica
-Nfontsize=12 -Nshape=box -Nstyle=filled -Nfillcolor=#e3eefa -Ncolor=#35506b -Efontname=Helvetica
-Efontsize=10 -Ecolor=#35506b -Earrowsize=0.7"""


def with_cycles(page: str, wave: Waveform, zero: int) -> str:
    """Gives each step the first cycle, from the step before on, in which its edge occurs."""
    cycle = zero

    def timed(step: re.Match[str]) -> str:
        nonlocal cycle
        cycle = wave.signal(f"{step[2]}.{step[3]}").edge(step[4], cycle)
        return f"| {cycle - zero} {step[1]}"

    page, steps = STEP.subn(timed, page)
    page, origins = re.subn(r"(?<=the waveform's time )\d+", str(zero), page)
    if not steps or not origins:
        raise LookupError("message.md has lost its steps, or their origin")
    return page


def measured_files(weft: Path, quick: bool) -> Iterator[tuple[Path, str]]:
    with (DOCS / "pictures/timing.toml").open("rb") as file:
        runs = tomllib.load(file)
    for run in runs.values():
        if quick and run.get("extended"):
            continue
        with tempfile.TemporaryDirectory() as folder:
            wave = Waveform(weft, run, Path(folder))
            for name, diagram in run["diagrams"].items():
                diagram = {"zero": run.get("zero"), **diagram}
                yield DOCS / f"pictures/{name}.svg", timing_diagram(wave, diagram)
            if "page" in run:
                page = DOCS / run["page"]
                text = page.read_text(encoding="utf-8")
                yield page, with_cycles(text, wave, wave.follow(run["zero"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("--check", action="store_true", help="fail if the RTL's timing differs")
    parser.add_argument("--quick", action="store_true", help="leave out the extended runs")
    arguments = parser.parse_args()

    for path, text in measured_files(arguments.weft.resolve(), arguments.quick):
        if not arguments.check:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is stale: build the target `figures`, and read the text beside it")
    # These are not checked, because their layout depends on the fonts that are installed.
    if not arguments.check:
        for source in DOCS.glob("pictures/*.dot"):
            command = ["dot", "-Tsvg", *STYLE.split(), "-o", str(source.with_suffix(".svg"))]
            subprocess.run([*command, source], check=True)


if __name__ == "__main__":
    main()
