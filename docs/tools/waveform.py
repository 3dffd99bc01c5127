"""Runs `weft` for a waveform, and reads it by the RTL's own names."""

import re
import subprocess
from pathlib import Path
from typing import Any

import pywellen  # type: ignore[import-untyped]

# A part's scope holds the simulator's wrapper, and that holds the module.
WRAPPER = re.compile(r"\.weft_sim_\w+\.\w+(?=\.)")
BITS = re.compile(r"(.*)\[(\d+)(?::(\d+))?\]")


class Signal:
    """A variable or some of its bits, such as `element0.rx_data_i[15:8]`."""

    def __init__(self, variables: dict[str, Any], name: str) -> None:
        self.name = name
        selection = BITS.fullmatch(name)
        variable = variables[selection[1] if selection else name]
        self._values = variable.signal
        self._low = int(selection[3] or selection[2]) if selection else 0
        self.width: int = int(selection[2]) - self._low + 1 if selection else variable.bitwidth

    def at(self, cycle: int) -> int:
        value = self._values.value_at(cycle)
        # Values of over 64 bits come as text.
        number = int(value, 2) if isinstance(value, str) else int(value)
        return number >> self._low & (1 << self.width) - 1

    def edge(self, kind: str, first: int) -> int:
        """The first cycle from `first` on in which it "rises" from zero or "falls" to zero."""
        wanted = {"rises": (False, True), "falls": (True, False)}[kind]
        for cycle, _ in self._values:
            before = cycle > 0 and self.at(cycle - 1) != 0
            if cycle >= first and (before, self.at(cycle) != 0) == wanted:
                return int(cycle)
        raise LookupError(f"{self.name} never {kind} from cycle {first} on")


class Waveform:
    def __init__(self, weft: Path, run: dict[str, Any], folder: Path) -> None:
        rows = ["cycle,source,destination,bytes", *run.get("trace", [])]
        (folder / "trace.csv").write_text("\n".join(rows) + "\n", encoding="utf-8")
        command = [weft, *run["arguments"].split(), "--wave", "run.fst"]
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, timeout=300, check=True)
        self._file = pywellen.Waveform(str(folder / "run.fst"))
        self._variables = {WRAPPER.sub("", v.full_name): v for v in self._file.all_vars()}

    def signal(self, name: str) -> Signal:
        return Signal(self._variables, name)

    def follow(self, edges: list[str]) -> int:
        """The cycle of the last of these edges, such as "node0.irq_o rises", each after another."""
        cycle = -1
        for edge in edges:
            name, kind = edge.split()
            cycle = self.signal(name).edge(kind, cycle + 1)
        return cycle
