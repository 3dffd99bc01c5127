"""Draws some cycles of a waveform with WaveDrom."""

import json
import re
from typing import Any

import wavedrom  # type: ignore[import-untyped]
from waveform import Waveform

WIDEST_ROOMY = 20  # cycles that fit a page at WaveDrom's usual width
LETTERING = "text{font-size:11px}.info{font-size:13px}.muted{font-size:9px;fill:#444}"


def lane(wave: Waveform, part: str, row: str, cycles: range) -> dict[str, Any]:
    """A row is a signal's name, or "data if valid" to hatch the cycles where it means nothing."""
    name, _, condition = row.partition(" if ")
    signal = wave.signal(f"{part}.{name}")
    valid = wave.signal(f"{part}.{condition}") if condition else None
    values = [signal.at(cycle) if not valid or valid.at(cycle) else None for cycle in cycles]

    marks, labels = "", []
    for place, value in enumerate(values):
        if place > 0 and value == values[place - 1]:
            marks += "."
        elif value is None:
            marks += "x"
        elif signal.width == 1:
            marks += "lh"[value]
        else:
            marks += "5"  # a bus, in blue
            labels.append(f"{value:02x}" if signal.width == 8 else f"{value:x}")
    return {"name": name, "wave": marks, "data": labels}


def timing_diagram(wave: Waveform, diagram: dict[str, Any]) -> str:
    zero = wave.follow(diagram["zero"])
    first, last = diagram["cycles"]
    cycles = range(zero + first, zero + last + 1)
    groups: list[Any] = []
    for part, rows in diagram["parts"].items():
        groups += [[part, *(lane(wave, part, row, cycles) for row in rows)], {}]
    skin = "default" if len(cycles) <= WIDEST_ROOMY else "narrow"
    source = {"signal": groups[:-1], "head": {"tock": first}, "config": {"skin": skin}}

    drawing = wavedrom.render(json.dumps(source))
    drawing.elements.insert(0, drawing.rect(size=("100%", "100%"), fill="white"))
    drawing.add(drawing.style(LETTERING))
    # A skin's unused shapes would be half of the file.
    used = set(re.findall(r'href="#([^"]+)"', drawing.tostring()))
    drawing.defs.elements = [shape for shape in drawing.defs.elements if shape["id"] in used]
    return str(drawing.tostring()) + "\n"
