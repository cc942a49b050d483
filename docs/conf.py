"""Builds the manual. The pages are plain Markdown; this adds what their code prints and draws."""

import inspect
import re
import sys
from pathlib import Path

from sphinx.application import Sphinx

import mixwell as mw

sys.path.insert(0, str(Path(__file__).parents[1]))
from tools.examples import run_python

project = html_title = "mixwell"
release = mw.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_default_options = {
    "exclude-members": "set_fit_request, set_score_request"
}  # scikit-learn's
html_theme = "furo"
html_show_copyright = html_show_sphinx = html_copy_source = False


def with_results(page: str, name: str, folder: Path) -> str:
    for i, result in reversed(list(enumerate(run_python(page, name)))):
        added = f"\n\n```text\n{result.printed.rstrip()}\n```" if result.printed else ""
        for j, picture in enumerate(result.pictures):
            path = folder / f"{name.replace('/', '-')}-{i}-{j}.png"
            path.write_bytes(picture)
            added += f"\n\n![What the code above draws](</{path}>)"
        page = page[: result.end] + added + page[result.end :]
    return page


def documented(names: list[str]) -> str:
    directives = []
    for name in names:
        path = f"mixwell.{name}"
        item = getattr(mw, name, None)
        if inspect.ismodule(item) or item is None:
            directives.append(f".. automodule:: {path}\n   :members:")
        elif inspect.isclass(item):
            # What a class has from a public one is shown there.
            public = [base.__name__ for base in item.__mro__[1:] if base.__name__ in mw.__all__]
            shown = "\n   :show-inheritance:" if item.__base__.__name__ in public else ""
            hidden = ", ".join([*public, "Law" if public else "object", "BaseException"])
            directives.append(
                f".. autoclass:: {path}\n   :members:\n   :inherited-members: {hidden}{shown}"
            )
        else:
            directives.append(f".. autofunction:: {path}")
    return "\n\n```{eval-rst}\n" + "\n\n".join(directives) + "\n```\n\n"


def with_docstrings(page: str) -> str:
    """Follows each list of names with their docstrings. The last section gets all the others."""
    left = dict.fromkeys(mw.__all__)

    def expand(listing: re.Match[str]) -> str:
        names = re.findall(r"`(\w+)`", listing[0])
        for name in names:
            left.pop(name, None)
        return documented(names)

    page = re.sub(r"^`\w+`(,\s`\w+`)*$", expand, page, flags=re.MULTILINE)
    return page + documented(list(left))


def complete(app: Sphinx, name: str, source: list[str]) -> None:
    folder = Path(app.doctreedir, "pictures")
    folder.mkdir(parents=True, exist_ok=True)
    source[0] = with_results(source[0], name, folder)
    if name == "reference":
        source[0] = with_docstrings(source[0])


def keep_bars(
    _app: Sphinx, _what: str, _name: str, _item: object, _options: object, lines: list[str]
) -> None:
    """In a docstring |x| is an absolute value, not a substitution."""
    lines[:] = [line if "``" in line else line.replace("|", r"\|") for line in lines]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", keep_bars)
    app.connect("source-read", complete)
