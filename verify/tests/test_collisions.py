"""collide.py finds every no_rw_check memory, corrupts its reads, and refuses what it cannot."""

import re

from script_test import HERE, ROOT, STYLES, ScriptTest

COLLIDE = "verify/collisions/collide.py"


class Collisions(ScriptTest):
    def test_every_memory_of_the_rtl_is_found(self) -> None:
        rtl = "".join(path.read_text() for path in ROOT.glob("rtl/*/*.sv"))
        marks = len(re.findall(r"\(\*.*no_rw_check", rtl))
        self.assertIn(f"of {marks} memories", self.output_of(COLLIDE, ROOT / "rtl", self.copy))

    def test_only_a_read_that_meets_a_write_of_its_word_is_unknown(self) -> None:
        self.output_of(COLLIDE, ROOT / "rtl", self.copy)
        ram, clock = self.copy / "node/weft_node_ram.sv", ROOT / "tests/four_state/test_clock.sv"
        bench = HERE / "collision_bench.sv"
        self.output_of("tests/four_state/run_bench.py", bench.stem, ram, clock, bench)

    def test_a_memory_in_another_style_is_corrupted(self) -> None:
        self.assertIn("of 1 memories", self.output_of(COLLIDE, STYLES, self.copy))
        copied = (self.copy / "styles/styles_cell.sv").read_text()
        self.assertIn("if (words_q_read_0 == words_q_written_0) data_o <=", copied)
        self.assert_copy_of_styles_is_sound()

    def test_a_memory_that_cannot_be_corrupted_is_refused(self) -> None:
        write = "always_ff @(posedge clk_i) words_q[tail_q] <= data_i;"
        for old, new, reason in [
            ("words_q[head_q]", "~words_q[head_q]", "uses words_q other than"),
            ("words_q[4]", "words_q[4], more_q[4]", "not on the declaration of one memory"),
            (write, "", "no write of words_q"),
            (write, write.replace("posedge", "negedge"), "outside a clocked block"),
            (write, f"{write} wire between;", "not neighbours"),
            (write, f"{write}\n`ifdef TWICE\n{write}\n`endif", "under an `ifdef"),
        ]:
            with self.subTest(reason):
                rtl = self.altered_styles(old, new)
                self.assertIn(reason, self.refusal_of(COLLIDE, rtl, self.copy))
