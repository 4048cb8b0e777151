import doctest
import re
import shlex
import subprocess
import sys

import pytest

from tests.support.places import PROJECT
from tests.support.program import COMMAND

MANUAL = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
EXAMPLES = [
    example
    for page in MANUAL
    for example in re.findall(
        r"^\$ farklecam (.*)\n((?:(?![$`]).*\n)*)", page.read_text("utf-8"), re.M
    )
]


def test_the_packages_import_in_one_direction():
    lint = (
        "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"
    )
    done = subprocess.run([sys.executable, "-c", lint], cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("words", "printed"), EXAMPLES, ids=[words for words, _ in EXAMPLES])
def test_the_manuals_commands_print_what_it_shows(words, printed):
    call = [*COMMAND, *shlex.split(words)]
    assert subprocess.check_output(call, cwd=PROJECT, text=True).strip() == printed.strip()


def test_the_manuals_python_examples_run(monkeypatch):
    monkeypatch.chdir(PROJECT)
    result = doctest.testfile("docs/commands.md", module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
