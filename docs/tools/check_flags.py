"""Checks that docs/commands.md has every subcommand of `weft`, and leads to each of its flags."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1]


def help_of(*command: str) -> str:
    return subprocess.check_output([*command, "--help"], text=True, timeout=60)


def missing(weft: str) -> Iterator[str]:
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    sections = {text.partition("\n")[0]: text for text in page.split("\n## ")}
    names = re.findall(r"^  (\w+) ", help_of(weft).partition("Subcommands:")[2], re.MULTILINE)
    if not names:
        yield "`weft --help` lists no subcommand"
    for name in names:
        section = sections.get(f"`weft {name}`")
        if section is None:
            yield f"commands.md has no section `weft {name}`"
            continue
        text = sections["Flags of every subcommand"] + section
        for linked in set(re.findall(r"\]\((\w+\.md)", section)):
            text += (DOCS / linked).read_text(encoding="utf-8")
        flags = re.findall(r"^  (?:-\w,)?(--?[\w-]+)", help_of(weft, name), re.MULTILINE)
        if not flags:
            yield f"`weft {name} --help` lists no flag"
        for flag in flags:
            if not re.search(rf"[`\[ ]{flag}(?![\w-])", text):
                yield f"commands.md leads to no mention of `weft {name} {flag}`"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft")
    sys.exit("\n".join(missing(parser.parse_args().weft)) or 0)


if __name__ == "__main__":
    main()
