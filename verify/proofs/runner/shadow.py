"""Synthesizes weft_omega_pair for iCE40, and checks that both copies of the element survive."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from catalog import ProofError
from model import PATIENCE
from netlist import Netlist

WIRES = ["tx_control_o", "tx_data_o", "rx_credit_o", "rx_credit_n_o", "service_o"]
SHADOW_WIRES = ["control", "data", "credit", "credit_n", "service"]


def synthesize(sources: list[Path], folder: Path, commands: str) -> Netlist:
    """Kept modules are flattened only afterwards, as a placer would."""
    script = f"""hierarchy -top weft_omega_pair; {commands}
        setattr -mod -unset keep_hierarchy; setattr -unset keep_hierarchy; flatten
        write_json pair.json"""
    command = ["yosys", "-q", "-w", "tri-state", "-f", "verilog -sv -defer", "-p", script]
    subprocess.run([*command, *sources], cwd=folder, timeout=PATIENCE, check=True)
    return Netlist(json.loads((folder / "pair.json").read_text())["modules"]["weft_omega_pair"])


def census(netlist: Netlist) -> Counter[str]:
    """Counts one copy's cells, having checked that the other has its own, and as many."""
    compared = netlist.cone(netlist.bits("mismatch_o"))
    netlist.undrive(netlist.bits("rst") + netlist.bits("mismatch_o"))  # both copies read these
    master, shadow = (
        netlist.cone([bit for name in names for bit in netlist.bits(name)])
        for names in (WIRES, [f"shadow_{name}" for name in SHADOW_WIRES])
    )
    if master & shadow:
        raise ProofError(f"the copies share {len(master & shadow)} cells")
    if not master or not master | shadow <= compared:
        raise ProofError("a copy does not reach the comparison")
    ours, theirs = (Counter(netlist.cells[name]["type"] for name in c) for c in (master, shadow))
    if ours != theirs:
        raise ProofError(f"the master has {dict(ours)}, but the shadow {dict(theirs)}")
    return ours


def notices_merging(sources: list[Path], folder: Path) -> bool:
    """Without keep_hierarchy, the first optimisations already merge cells."""
    merged = synthesize(sources, folder, "setattr -unset keep_hierarchy; proc; flatten; opt_merge")
    try:
        census(merged)
    except ProofError as error:
        return "share" in str(error)
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets pair.json and cells.json")
    parser.add_argument("sources", type=Path, nargs="+", help="the RTL, packages first")
    arguments = parser.parse_args()
    sources = [source.resolve() for source in arguments.sources]
    arguments.folder.mkdir(parents=True, exist_ok=True)
    try:
        if not notices_merging(sources, arguments.folder):
            raise ProofError("it does not notice when the copies are merged")
        cells = census(synthesize(sources, arguments.folder, "synth_ice40; check -assert"))
    except (ProofError, subprocess.SubprocessError) as error:
        print(f"shadow check: {error}", file=sys.stderr)
        return 1
    report = json.dumps({"format": 1, "cells_in_each_copy": dict(sorted(cells.items()))})
    (arguments.folder / "cells.json").write_text(report + "\n")
    print(report)
    return 0


if __name__ == "__main__":
    sys.exit(main())
