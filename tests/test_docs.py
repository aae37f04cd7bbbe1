"""The examples in the README, the docs and the docstrings are run."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest

import kingsafe
from tests import support

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = sorted(Path(kingsafe.__file__).parent.rglob("*.py"))
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples(page, tmp_path, monkeypatch):
    """A page's blocks share a namespace and a folder. A block with a title is saved there."""
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, namespace)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, namespace, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            )
            namespace = example.globs
        elif language == "console":
            for command, shown in re.findall(r"^\$ kingsafe (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                done = support.kingsafe(*shlex.split(command))
                printed = done.stdout + done.stderr
                assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_a_mechanic_is_in_no_more_files_than_the_docs_say():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    package = ROOT / "src" / "kingsafe"
    naming_it = {
        path.relative_to(package).as_posix()
        for pattern in ("*.py", "*.pxd", "*.pyx")
        for path in package.rglob(pattern)
        if "check_limit" in path.read_text(encoding="utf-8").lower()
    }
    assert {name for name in naming_it if f"`{name}`" not in text} == set()


@pytest.mark.parametrize(
    "path",
    [path for path in SOURCES if ">>> " in path.read_text(encoding="utf-8")],
    ids=lambda path: path.stem,
)
def test_docstrings(path):
    parts = path.relative_to(Path(kingsafe.__file__).parent.parent).with_suffix("").parts
    module = import_module(".".join(parts).removesuffix(".__init__"))
    failed, attempted = doctest.testmod(module, optionflags=FLAGS)
    assert attempted > failed == 0
