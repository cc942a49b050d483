"""The manual's examples run, page by page."""

import re
from pathlib import Path

import pytest

import mixwell as mw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_CODE = [page for page in PAGES if "```python" in page.read_text()]


@pytest.mark.parametrize("page", WITH_CODE, ids=lambda page: page.name)
def test_examples_run(page):
    names = {"mw": mw}
    for block in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL):
        exec(compile(block, page.name, "exec"), names)
    assert set(names) > {"mw", "__builtins__"}  # the page made something


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([\w/.]+\.md)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
