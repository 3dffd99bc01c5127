"""Makes Verilator's coverage points cheap, by rewriting the C++ of one model.

Usage: probes.py FOLDER. Verilator registers each point of each instance by name, and counts with
atomics. Here the names go to points.json, and a point sets one byte that all instances share.
mutants.json lists the mutants that the model holds.
"""

import json
import re
import sys
from pathlib import Path

INSERT = re.compile(
    r" *vlSelf->__vlCoverInsert\(&\(vlSymsp->__Vcoverage\[(\d+)\]\), \w+, (.*)\);\n"
)
COUNT = r"vlSymsp->__Vcoverage\[(\d+)\]\.fetch_add\(1, std::memory_order_relaxed\);"
# A toggle compares one bit with a copy, counts, and brings the copy up to date.
TOGGLE = re.compile(
    r"^    if (\([^;{}]*\)) \{\s*" + COUNT + r"\s*([^;=]*__Vtogcov__[^;=]*)=([^;]*);\n    \}\n",
    re.MULTILINE,
)
SWITCH = re.compile(r"\((\w+)U\s+[!=]=\s+vlSymsp->TOP__weft_mutant_pkg\.")
RUN = re.compile(f"(?:{TOGGLE.pattern})+", re.MULTILINE)


def guarded(toggles: list[re.Match[str]], hits: str) -> str:
    """Up to eight neighbouring points, which cost one test once all have been seen."""
    mask = int("01" * len(toggles), 16)
    checks = "".join(f"if {t[1]} WEFT_TOGGLE({hits}[{t[2]}], {t[3]}, {t[4]});\n" for t in toggles)
    return f"if (WEFT_UNSEEN({hits} + {toggles[0][2]}, {mask:#x}ULL)) {{\n{checks}}}\n"


def rewrite_run(run: str, hits: str) -> str:
    groups: list[list[re.Match[str]]] = []
    for toggle in TOGGLE.finditer(run):
        if groups and len(groups[-1]) < 8 and int(toggle[2]) == int(groups[-1][-1][2]) + 1:
            groups[-1].append(toggle)
        else:
            groups.append([toggle])
    return f"WEFT_IF_MEASURING {{\n{''.join(guarded(group, hits) for group in groups)}}}();\n"


def main(folder: Path) -> None:
    hits = f"{folder.name}_hits"
    points, mutants = set(), set()
    for path in folder.glob("*.cpp"):
        code = path.read_text()
        mutants |= {int(number, 0) for number in SWITCH.findall(code)}
        for index, arguments in INSERT.findall(code):
            file, line, column, _, page, comment, lines = json.loads(f"[{arguments}]")
            points.add((int(index), file, line, column, page.split("/")[0], comment, lines))
        code = re.sub(r"VL_COVER_INSERT\([^;]*;", "", INSERT.sub("", code))
        if "__Slow" in path.name:  # it runs once, and a first value is not a toggle
            code = RUN.sub("", code)
        code = RUN.sub(lambda run: rewrite_run(run[0], hits), code)
        if re.search(COUNT + r"[^;={(]*__Vtogcov__", code) or "->__vlCoverInsert" in code:
            sys.exit(f"{path}: probes.py does not know this Verilator's coverage code")
        path.write_text(re.sub(COUNT, rf"{hits}[\1] = 1;", code))

    count = 1 + max((point[0] for point in points), default=0)
    (folder / "points.json").write_text(json.dumps(sorted(points)))
    (folder / "mutants.json").write_text(json.dumps(sorted(mutants)))
    (folder / "hits.h").write_text(
        '#include "hooks.hpp"\n'
        f"inline unsigned char* const {hits} =\n"
        f'    weft::verify::map_hits("{folder.name}", {count + 1});\n'
        "// The byte after the points says that the model ran.\n"
        f"#define WEFT_START_MODEL() ({hits}[{count}] = 1, weft::verify::active_mutant())\n"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
