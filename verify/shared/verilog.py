"""Reads a Verilog file with the slang parser, and writes it again with edits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyslang import Bag, DiagnosticEngine, SourceManager
from pyslang.parsing import PreprocessorOptions, Token
from pyslang.syntax import SyntaxKind, SyntaxNode, SyntaxTree

Node = Any  # a SyntaxNode, whose fields depend on its kind
CONDITIONAL_DIRECTIVES = {
    SyntaxKind.IfDefDirective,
    SyntaxKind.IfNDefDirective,
    SyntaxKind.ElsIfDirective,
}


@dataclass(frozen=True)
class Edit:
    """Replaces the bytes of a file from one offset up to another."""

    start: int
    end: int
    text: str


def children(node: Node) -> list[Node]:
    """The nodes of a node or of a list, without the punctuation."""
    return [child for child in node if isinstance(child, SyntaxNode)]


def descendants(node: Node, *kinds: SyntaxKind) -> Iterator[Node]:
    """The nodes of these kinds in a tree, in the order of the source."""
    if node.kind in kinds:
        yield node
    for child in children(node):
        yield from descendants(child, *kinds)


def ancestor(node: Node, *kinds: SyntaxKind) -> Node | None:
    """The nearest node of one of these kinds that holds this one."""
    while (node := node.parent) is not None:
        if node.kind in kinds:
            return node
    return None


def tokens(node: Node) -> Iterator[Token]:
    for child in node:
        if isinstance(child, Token):
            yield child
        elif child is not None:
            yield from tokens(child)


def text_of(node: Node, part: Node | None = None, replacement: str = "") -> str:
    """A node on one line and without comments, optionally with one part of it replaced."""

    def pieces(item: Node) -> Iterator[str]:
        if isinstance(item, Token):
            yield " " + item.rawText if item.trivia else item.rawText
        elif item is part:
            yield " " + replacement + " "
        else:
            for child in item:
                if child is not None:
                    yield from pieces(child)

    return "".join(pieces(node)).strip()


class Source:
    """A parsed file. Raises ValueError, with the parser's message, if it is not Verilog.

    A parser sees only one side of an `ifdef. So `trees` has the file as it is with no macro
    defined, and then as it is with each macro that it tests.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = path.read_bytes()
        self._manager = SourceManager()
        self._parsed: list[SyntaxTree] = []  # these own the nodes
        self.trees: list[Node] = []
        wanted: list[frozenset[str]] = [frozenset()]
        for macros in wanted:  # it grows, because one `ifdef may hide another
            self.trees.append(self._parse(macros))
            for macro in self._macros_tested(self.trees[-1]):
                if macros | {macro} not in wanted:
                    wanted.append(macros | {macro})

    def _parse(self, macros: frozenset[str]) -> Node:
        options = PreprocessorOptions()
        options.predefines = sorted(macros)
        tree = SyntaxTree.fromFile(str(self.path), self._manager, Bag([options]))
        if errors := [each for each in tree.diagnostics if each.isError()]:
            raise ValueError(DiagnosticEngine.reportAll(self._manager, errors))
        self._parsed.append(tree)
        return tree.root

    @staticmethod
    def _macros_tested(tree: Node) -> Iterator[str]:
        for token in tokens(tree):
            for trivia in token.trivia:
                directive: Node = trivia.syntax()
                if directive is not None and directive.kind in CONDITIONAL_DIRECTIVES:
                    yield directive.expr.name.valueText

    def is_here(self, node: Node) -> bool:
        """Whether a node is written in this file, rather than in one that it includes."""
        return not self._manager.isIncludedFileLoc(node.sourceRange.start)

    def start(self, node: Node) -> int:
        return int(self._manager.getFullyExpandedLoc(node.sourceRange.start).offset)

    def end(self, node: Node) -> int:
        place = node.sourceRange.end
        while self._manager.isMacroLoc(place):
            place = self._manager.getExpansionRange(place).end
        return int(place.offset)

    def line(self, node: Node) -> int:
        return self._content.count(b"\n", 0, self.start(node)) + 1

    def edited(self, edits: Iterable[Edit]) -> str:
        """The file with edits, which must not overlap. Each line keeps its number.

        Edits at one offset appear in the order given.
        """
        result, copied = b"", 0
        for edit in sorted(edits, key=lambda edit: edit.start):
            lost_lines = b"\n" * self._content.count(b"\n", edit.start, edit.end)
            result += self._content[copied : edit.start] + edit.text.encode() + lost_lines
            copied = edit.end
        return (result + self._content[copied:]).decode()


def read_rtl(folder: Path) -> list[Source]:
    """Every file of every part. Ends the program if one cannot be parsed."""
    try:
        return [Source(path) for path in sorted(folder.glob("*/*.sv"))]
    except ValueError as error:
        raise SystemExit(str(error)) from None


def write_if_changed(path: Path, text: str) -> None:
    """Leaves an unchanged file's time alone, so that its models are not built again."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
