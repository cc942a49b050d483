"""Puts the explorer's page together from the files beside this one."""

from __future__ import annotations

import html
from importlib.resources import files
from string import Template
from typing import Any

from ._packing import Packer

SCRIPTS = ("content.js", "charts.js", "tables.js", "controls.js")
BOKEH_SCRIPTS = ("bokeh.min.js", "bokeh-api.min.js")


def library() -> str:
    """BokehJS with its licence, from the installed package."""
    from bokeh.util.paths import static_path

    return "\n".join((static_path() / "js" / name).read_text("utf-8") for name in BOKEH_SCRIPTS)


def _own(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _as_text(words: object) -> str:
    # A file's name may hold bytes that are not text, which UTF-8 could not save.
    return html.escape(str(words).encode(errors="replace").decode())


def page(content: dict[str, Any], name: str, source: object, scripts: str) -> str:
    tree, numbers = Packer().pack(content)
    return Template(_own("page.html")).substitute(
        name=_as_text(name or "Data"),
        source="" if source is None else _as_text(source),
        content=tree,
        numbers=numbers,
        style=_own("page.css"),
        library=scripts,
        script="\n".join(map(_own, SCRIPTS)),
    )


def framed(text: str) -> str:
    """For a notebook, whose own page and kernel the sandbox keeps out of reach."""
    inside = text.replace("&", "&amp;").replace('"', "&quot;")
    return (
        f'<iframe title="mixwell explorer" sandbox="allow-scripts allow-downloads" '
        f'srcdoc="{inside}" style="width: 100%; height: 860px; border: 0"></iframe>'
    )
