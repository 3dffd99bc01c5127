"""Runs one testbench in Icarus, and fails unless it prints PASS.

Usage: run_bench.py TOP [NAME=VALUE...] SOURCE...

For each module of the sources, a bench may use the macro `OUTPUTS_KNOWN_module(instance). It checks
every output of that instance at every clock edge outside a reset. The macros are written here from
the modules' own port lists, so that no output can be left out.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HEADER = re.compile(r"^module (weft_\w+)(.*?)^\);", re.MULTILINE | re.DOTALL)


def macro(module: str, header: str) -> str:
    ports = re.sub(r"//.*", "", header)
    outside_reset = "if (PART.rst_i === 1'b0) " if re.search(r"\brst_i\b", ports) else ""
    checks = [
        f'if (^PART.{port} === 1\'bx) $fatal(1, "{module}.{port} is %b", PART.{port});'
        for port in re.findall(r"\b\w+_o\b", ports)
    ]
    start = (
        f"`define OUTPUTS_KNOWN_{module}(PART) always @(posedge PART.clk_i) {outside_reset}begin"
    )
    return " \\\n".join([start, *checks, "end\n"])


def main(top: str, arguments: list[str]) -> None:
    if not shutil.which("iverilog"):
        sys.exit("this test needs iverilog: run scripts/setup test")
    sources = [argument for argument in arguments if argument.endswith((".sv", ".v"))]
    parameters = [f"-P{top}.{argument}" for argument in arguments if argument not in sources]
    headers = [header for source in sources for header in HEADER.findall(Path(source).read_text())]
    with tempfile.TemporaryDirectory() as folder:
        macros, program = Path(folder, "macros.sv"), Path(folder, top)
        macros.write_text("".join(macro(*header) for header in headers))
        command = ["iverilog", "-g2012", "-o", str(program), "-s", top, *parameters]
        built = subprocess.run([*command, macros, *sources], capture_output=True, check=False)
        remarks = built.stderr.decode()
        # A user would see any warning about the RTL too. Icarus's other remarks are harmless.
        if built.returncode or re.search(r"/weft_\w+\.sv:\d+: warning", remarks):
            sys.exit(remarks)
        run = subprocess.run(["vvp", "-n", program], stdout=subprocess.PIPE, text=True, check=False)
    print(run.stdout, end="")
    if run.returncode or "PASS" not in run.stdout.splitlines():
        sys.exit(f"{top} did not pass")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
