"""schemata.py finds the mutations that the sample RTL's comments list, and no others."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from script_test import ROOT, STYLES, ScriptTest

SCHEMATA = "verify/mutation/schemata.py"
KINDS_LISTED = re.compile(r"//((?: (?:operator|term|condition|constant))+)$")


def kinds_listed() -> dict[tuple[str, int], list[str]]:
    return {
        (path.name, number): sorted(listed[1].split())
        for path in STYLES.glob("*/*.sv")
        for number, line in enumerate(path.read_text().splitlines(), start=1)
        if (listed := KINDS_LISTED.search(line))
    }


class Mutation(ScriptTest):
    def draw(self, rtl: Path, count: int, seed: int = 1) -> Any:
        self.output_of(SCHEMATA, rtl, self.copy, seed, count)
        return json.loads((self.copy / "drawn.json").read_text())

    def draw_all(self) -> Any:
        return self.draw(STYLES, self.draw(STYLES, 1)["candidates"])["mutants"]

    def test_each_line_has_the_mutations_that_it_lists(self) -> None:
        found = defaultdict(list)
        for mutant in sorted(self.draw_all(), key=lambda mutant: mutant["kind"]):
            found[Path(mutant["file"]).name, mutant["line"]].append(mutant["kind"])
        self.assertEqual(dict(found), kinds_listed())

    def test_each_operator_makes_its_change(self) -> None:
        changes = {(mutant["before"], mutant["after"]) for mutant in self.draw_all()}
        for change in [
            ("a_i[i] ^ b_i[i]", "((a_i[i]) | (b_i[i]))"),
            ("a_i <= b_i", "((a_i) < (b_i))"),
            ("a_i - flits_q[3].data", "(a_i)"),
            ("a_i - flits_q[3].data", "(flits_q[3].data)"),
            ("last", "!(last)"),
            ("!last", "(|(last))"),
            ("|b_i", "(&b_i)"),
            ("8'hF_F", "8'hfe"),
            ("'0", "1'b1"),
        ]:
            self.assertIn(change, changes)

    def test_a_copy_with_every_mutant_compiles_on_both_sides_of_an_ifdef(self) -> None:
        count = len(self.draw_all())
        copied = "".join(path.read_text() for path in self.copy.glob("*/*.sv"))
        self.assertEqual(copied.count("weft_mutant_pkg::active"), count)
        self.assert_copy_of_styles_is_sound()
        self.assert_copy_of_styles_is_sound("-DSTYLES_SHIFT")

    def test_the_seed_changes_a_draw_and_the_layout_does_not(self) -> None:
        def names(rtl: Path, seed: int) -> list[tuple[str, str]]:
            return [(each["name"], each["after"]) for each in self.draw(rtl, 10, seed)["mutants"]]

        moved = self.altered_styles("  logic last;", "\n  /* 1 + 1 */\n  logic last;")
        self.assertEqual(names(moved, 1), names(STYLES, 1))
        self.assertNotEqual(names(STYLES, 2), names(STYLES, 1))

    def test_a_syntax_error_is_reported_with_its_place(self) -> None:
        broken = self.altered_styles("p & q;", "p & ;")
        self.assertIn("styles_pkg.sv:12", self.refusal_of(SCHEMATA, broken, self.copy, 1, 1))

    def test_the_real_rtl_has_enough_candidates_for_a_draw(self) -> None:
        self.assertEqual(len(self.draw(ROOT / "rtl", 200)["mutants"]), 200)
