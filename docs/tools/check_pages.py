"""Checks the Markdown's relative links, tables of ports, and lists of headers and pages."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.anchors import anchors_plugin
from port_list import declarations

ROOT = Path(__file__).resolve().parents[2]
PARSER = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=6)


@cache
def parts_of(page: Path) -> list[SyntaxTreeNode]:
    return list(SyntaxTreeNode(PARSER.parse(page.read_text(encoding="utf-8-sig"))).walk())


def broken_links(page: Path) -> Iterator[str]:
    for part in parts_of(page):
        if part.type not in ("link", "image"):
            continue
        link = urlsplit(str(part.attrs["href" if part.type == "link" else "src"]))
        if link.scheme:
            continue
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        if not target.exists():
            yield f"there is no file {link.path}"
        elif link.fragment and target.suffix == ".md":
            anchors = [each.attrs["id"] for each in parts_of(target) if each.type == "heading"]
            if unquote(link.fragment) not in anchors:
                yield f"there is no heading {link.geturl()}"


def port_tables(page: Path) -> Iterator[tuple[str, list[str]]]:
    """Such a table is headed by a module's name, and declares things in its first column."""
    for table in (part for part in parts_of(page) if part.type == "table"):
        head, *cells = [row.children[0] for row in table.walk() if row.type == "tr"]
        if module := re.fullmatch(r"`(weft_\w+)`", head.children[0].content):
            spans = [span for cell in cells for span in cell.walk() if span.type == "code_inline"]
            yield module[1], [span.content for span in spans]


def wrong_ports(page: Path) -> Iterator[str]:
    for module, listed in port_tables(page):
        source = next(ROOT.glob(f"rtl/*/{module}.sv"), None)
        if source is None:
            yield f"there is no module {module}"
            continue
        declared = declarations(source)
        yield from (f"the table of {module} lacks `{d}`" for d in declared if d not in listed)
        yield from (f"{module} has no `{item}`" for item in listed if item not in declared)


def unlisted_headers() -> Iterator[str]:
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for folder in (*ROOT.glob("*/include/weft"), *ROOT.glob("sim/*/include/weft")):
        for header in sorted(folder.rglob("*.hpp")):
            if f"(../{header.relative_to(ROOT)})" not in page:
                yield f"docs/api.md: it does not list {header.relative_to(ROOT)}"


def unlisted_pages() -> Iterator[str]:
    index = ROOT / "docs/README.md"
    listed = {part.attrs["href"] for part in parts_of(index) if part.type == "link"}
    for page in sorted(ROOT.glob("docs/*.md")):
        if page != index and page.name not in listed:
            yield f"docs/README.md: it does not list {page.name}"


def main() -> None:
    pages = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
    problems = [
        f"{page.relative_to(ROOT)}: {problem}"
        for page in pages
        for problem in (*broken_links(page), *wrong_ports(page))
    ]
    problems += [*unlisted_headers(), *unlisted_pages()]
    if not any(table for page in pages for table in port_tables(page)):
        problems.append("no port table was found")
    sys.exit("\n".join(problems) or 0)


if __name__ == "__main__":
    main()
