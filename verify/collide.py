"""Writes a copy of the RTL in which every `no_rw_check` memory is as bad as a block RAM may be.

Usage: collide.py RTL COPY. A read of the word that is being written gives unknowns in Icarus, and
random bits in Verilator. Each line keeps its number. A memory that is used in any way that this
script does not know is an error, so none can be left out.
"""

import re
import sys
from pathlib import Path

MARK = "no_rw_check"
DECLARATION = re.compile(rf"\(\*[^;]*?{MARK}[^;]*?\*\)\s*reg\s*\[[^\]]*\]\s*(\w+)\s*\[[^\]]*\]\s*;")
CLOCKED = re.compile(r"always\s*@\(posedge clk_i\)")
INDEX = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
TARGET = rf"(?:\{{[^{{}};]*\}}|\b\w+(?:{INDEX})?)"
GARBAGE = "`ifdef __ICARUS__ 'x `else $bits(TARGET)'({4{$urandom}}) `endif"

Edit = tuple[int, int, str]  # replaces the text from one offset to another


def end_of_block(source: str, start: int) -> int:
    depth = 0
    for word in re.finditer(r"\b(begin|end)\b", source[start:]):
        depth += 1 if word[0] == "begin" else -1
        if depth == 0:
            return start + word.end()
    raise ValueError("has a block with no end")


def watch(source: str, declaration: re.Match[str]) -> tuple[list[Edit], str, str, list[int]]:
    """Makes each access note its address. Also gives what must run before and after the accesses
    of a cycle, and where they are."""
    name = declaration[1]
    reads = list(re.finditer(rf"({TARGET})\s*<=\s*{name}({INDEX})\s*;", source))
    writes = list(re.finditer(rf"\b{name}({INDEX})(?:{INDEX})?\s*<=[^;]*;", source))
    loads = re.findall(rf"\$readmemh\(\w+, {name}\)", source)
    if not reads or not writes:
        raise ValueError(f"has no clocked read or no write of {name}")
    if len(re.findall(rf"\b{name}\b", source)) != 1 + len(reads) + len(writes) + len(loads):
        raise ValueError(f"uses {name} other than in `target <= {name}[index];` and in writes")

    # The address that each statement uses in this cycle, or a negative number if it does not run.
    read_at = [f"{name}_read_{n}" for n in range(len(reads))]
    written_at = [f"{name}_written_{n}" for n in range(len(writes))]
    edits = [(declaration.end(), declaration.end(), f" integer {', '.join(read_at + written_at)};")]
    for access, note in zip(reads + writes, read_at + written_at, strict=True):
        index = " ".join(access.groups()[-1][1:-1].split())
        edits.append((access.start(), access.start(), f"begin {note} = 32'({{{index}}}); "))
        edits.append((access.end(), access.end(), " end"))

    before = "".join(f"{note} = -1; " for note in read_at)
    before += "".join(f"{note} = -2; " for note in written_at)
    after = ""
    for read, note in zip(reads, read_at, strict=True):
        target = " ".join(read[1].split())
        collides = " || ".join(f"{note} == {written}" for written in written_at)
        after += f"if ({collides}) {target} <= {GARBAGE.replace('TARGET', target)}; "
    return edits, before, after, [access.start() for access in reads + writes]


def corrupt(text: str) -> tuple[str, list[str]]:
    """Gives the new text of a file, and the names of its memories."""
    source = re.sub(r"//.*", "", text)
    declarations = list(DECLARATION.finditer(source))
    if len(declarations) != source.count(MARK):
        raise ValueError(f"has a {MARK} that is not on the declaration of one memory")

    edits: list[Edit] = []
    wrappers: dict[tuple[int, ...], tuple[str, str]] = {}
    clocked = {block.start(): block.end() for block in CLOCKED.finditer(source)}
    for n, declaration in enumerate(declarations):
        # Memories in different generate blocks may share a name.
        namesakes = [later.start() for later in declarations[n + 1 :] if later[1] == declaration[1]]
        start, end = declaration.start(), min(namesakes, default=len(source))
        notes, before, after, places = watch(" " * start + source[start:end], declaration)
        edits += notes
        blocks = tuple(sorted({max(s for s in clocked if s < place) for place in places}))
        if max(places) > end_of_block(source, blocks[-1]):
            raise ValueError(f"uses {declaration[1]} outside a clocked block")
        earlier_before, earlier_after = wrappers.get(blocks, ("", ""))
        wrappers[blocks] = (earlier_before + before, earlier_after + after)

    # The blocks that use a memory become one, so that the comparison follows all its accesses.
    for blocks, (before, after) in wrappers.items():
        end = end_of_block(source, blocks[0])
        edits.append((clocked[blocks[0]], clocked[blocks[0]], f" begin {before}"))
        for block in blocks[1:]:
            if source[end:block].strip():
                raise ValueError("uses a memory in clocked blocks that are not neighbours")
            edits.append((block, clocked[block], ""))
            end = end_of_block(source, block)
        edits.append((end, end, f" {after}end"))

    for start, end, new in sorted(edits, key=lambda edit: edit[0], reverse=True):
        source = source[:start] + new + source[end:]
    return source if declarations else text, [declaration[1] for declaration in declarations]


def main(rtl: Path, copy: Path) -> None:
    memories = 0
    for path in sorted(rtl.glob("*/*.sv")):
        try:
            text, names = corrupt(path.read_text())
        except ValueError as error:
            sys.exit(f"verify/collide.py cannot corrupt {path}, which {error}")
        memories += len(names)
        target = copy / path.relative_to(rtl)
        if not target.exists() or target.read_text() != text:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(text)
    print(f"Collisions corrupt the reads of {memories} memories")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
