"""The manual's examples run, page by page, and its pages can be found."""

import re
from pathlib import Path

import pytest

from tools.examples import blocks, run_python

from .r import rscript

ROOT = Path(__file__).parents[1]
MANUAL = sorted(set(ROOT.glob("docs/**/*.md")) - {ROOT / "docs/index.md"})
PAGES = [ROOT / "README.md", *MANUAL]


def pages_with(language):
    pages = [page for page in PAGES if f"```{language}\n" in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("python")
def test_python_examples_run(page):
    text = page.read_text("utf-8")
    results = run_python(text, str(page))
    assert len(results) == text.count("```python")
    if page.parent.name == "examples":
        assert any(result.pictures for result in results)


@pages_with("r")
def test_r_examples_run(page, tmp_path, monkeypatch):
    code = [block[1] for block in blocks(page.read_text("utf-8"), "r")]
    monkeypatch.chdir(tmp_path)
    lines = ["options(warn = 2)", "library(mixwell)", *code, "cat('done')"]
    Path("page.R").write_text("\n".join(lines), "utf-8")
    assert rscript("page.R").endswith("done")


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([\w/.-]+)[#)]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in MANUAL if f"({page.relative_to(ROOT)})" not in readme] == []
