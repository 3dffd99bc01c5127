"""Runs the scripts under test as the build does."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
STYLES = HERE / "rtl"


class ScriptTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.copy = self.folder / "copy"

    def run_script(self, script: str, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-B", str(ROOT / script), *map(str, arguments)]
        return subprocess.run(command, check=False, capture_output=True, text=True)

    def output_of(self, script: str, *arguments: object) -> str:
        run = self.run_script(script, *arguments)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def refusal_of(self, script: str, *arguments: object) -> str:
        run = self.run_script(script, *arguments)
        self.assertEqual(run.returncode, 1, run.stdout)
        self.assertNotIn("Traceback", run.stderr)
        return run.stderr

    def altered_styles(self, old: str, new: str) -> Path:
        """A copy of the sample RTL, with one piece of text replaced."""
        altered = self.folder / "altered" / "styles"
        altered.mkdir(parents=True, exist_ok=True)
        texts = {path.name: path.read_text() for path in STYLES.glob("*/*.sv")}
        self.assertEqual("".join(texts.values()).count(old), 1, old)
        for name, text in texts.items():
            (altered / name).write_text(text.replace(old, new))
        return altered.parent

    def assert_copy_of_styles_is_sound(self, *flags: str) -> None:
        """Each line has kept its number, and Verilator accepts the result."""
        for path in STYLES.glob("*/*.sv"):
            copied = (self.copy / path.relative_to(STYLES)).read_text()
            self.assertEqual(copied.count("\n"), path.read_text().count("\n"))
        files = [ROOT / "verify/mutation/weft_mutant_pkg.sv"]
        files += sorted(self.copy.glob("*/*.sv"), reverse=True)  # the package first
        command = ["verilator", "--lint-only", "-Wno-lint", "--top-module", "styles", *flags]
        lint = subprocess.run([*command, *files], check=False, capture_output=True, text=True)
        self.assertEqual(lint.returncode, 0, lint.stderr)
