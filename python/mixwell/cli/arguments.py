"""The options, their help, and the checks that need no file."""

from __future__ import annotations

import argparse
import math
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from .. import __version__
from .._registry import distribution_names

FORMATS = ("csv", "tsv", "json", "parquet")

_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_EXAMPLES = """examples:
  mixwell fit floods.csv
  mixwell fit peaks.rdb --column peak_va --families GEV LP3 LogNormal+LogNormal
  mixwell fit gauges.xlsx --column peak --by site --families GEV --output fits.csv
  mixwell explore floods.csv --output floods.html

exit status: 0 done, 1 the file cannot be read, fitted or written, 2 a wrong option
"""
# The engine's messages name the arguments of functions.
_OPTION_WORDS = {
    r"pass kind='counts' or kind='continuous', or name the families": (
        "give --kind counts or --kind continuous, or name the --families"
    ),
    r"in agreement with kind": "in agreement with --kind",
    r"\bzero_inflated(=True)?": "--zero-inflated",
    r"\bmax_components\b": "--max-components",
    r"method='lmom' or ": "",
    r"\bmethod='(\w+)'": r"--method \1",
    r"\b(see )?distribution_names\(\)": "see mixwell fit --list-families",
}


def in_option_words(message: str) -> str:
    for pattern, words in _OPTION_WORDS.items():
        message = re.sub(pattern, words, message)
    return message


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(formatter_class=layout, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"mixwell: {message}\nSee {self.prog} --help.\n")


class _ListFamilies(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print("\n".join(distribution_names()))
        parser.exit()


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number") from None


def _periods(text: str) -> list[float]:
    periods = [_number(part) for part in text.replace(",", " ").split()]
    if not periods or not all(1 < period < math.inf for period in periods):
        raise argparse.ArgumentTypeError(f"a period must be more than 1, but {text!r} was given")
    return periods


def _probabilities(text: str) -> list[float]:
    return [_probability(part) for part in text.replace(",", " ").split()]


def _probability(text: str) -> float:
    if not 0 < _number(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1, as 0.9 is")
    return float(text)


def _separator(text: str) -> str:
    separator = _SEPARATORS.get(text.lower(), text)
    if not re.fullmatch(r"[\t !#-/:-@[-`{-~]", separator):
        raise argparse.ArgumentTypeError("give one punctuation mark, or tab or space")
    return separator


def _encoding(name: str) -> str:
    try:
        "x".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is not a known encoding") from None
    return name


def _marks(text: str) -> str:
    if re.search(r"[\d.,+<>-]", text):
        raise argparse.ArgumentTypeError("digits, signs and . , < > are part of a value")
    return text


def _lines(text: str) -> list[range]:
    spans = [re.fullmatch(r"\s*([1-9]\d*)(?:-(\d+))?\s*", part) for part in text.split(",")]
    lines = [range(int(s[1]), int(s[2] or s[1]) + 1) if s else range(0) for s in spans]
    if not all(lines):
        raise argparse.ArgumentTypeError(f"give line numbers such as 1-3,120, not {text!r}")
    return lines


def _add_shared(parser: argparse.ArgumentParser) -> Any:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="CSV, TSV, aligned text, USGS RDB, Excel or Parquet; - for standard input",
    )
    add = parser.add_argument_group("what to fit").add_argument
    add("-c", "--column", metavar="NAME", help="by name, or by number from 1; needed if in doubt")
    add(
        "-f",
        "--families",
        nargs="+",
        action="extend",
        metavar="MODEL",
        help="models to rank, such as GEV Gumbel; A+B is a mixture (default: the common families,"
        " alone and in pairs)",
    )
    add("--list-families", action=_ListFamilies, nargs=0, help="print their names and exit")
    add("--kind", choices=["continuous", "counts"], help="for small whole numbers")
    add("--weights", metavar="NAME", help="a column of frequency weights")
    add("--right-censored", metavar="NAME", help="a column, 1 where the real value is larger")
    add("--left-censored", metavar="NAME", help="a column, 1 where the real value is smaller")
    return add


def _add_reading(parser: argparse.ArgumentParser) -> Any:
    add = parser.add_argument_group("reading (a message says when one is needed)").add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook, by name or number")
    add(
        "--missing",
        action="append",
        default=[],
        metavar="MARK",
        help="a mark for a missing value, such as --- or -9999; may be repeated",
    )
    add("--strip", type=_marks, default="", metavar="CHARS", help="flags on numbers, such as '*#'")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--separator", type=_separator, metavar="MARK", help="such as ';', tab or space")
    add("--encoding", type=_encoding, metavar="NAME", help="if not Unicode or Latin-1")
    add(
        "--skip-lines",
        type=_lines,
        action="extend",
        default=[],
        metavar="LINES",
        help="the numbers of lines to leave out, such as 1-3,120",
    )
    add("--all-peaks", action="store_true", help="ignore the qualification codes of USGS peaks")
    return add


def _add_fit(parser: argparse.ArgumentParser) -> None:
    add = _add_shared(parser)
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("-b", "--by", **several, metavar="NAME", help="fit each group in these columns")
    add("--max-components", type=int, metavar="N", help="also try every mixture of up to N")
    add("--zero-inflated", action="store_true", help="add a mass at zero to a single model")
    add("--criterion", default="bic", help="bic (default), aic, aicc, bicc or icl")
    add = parser.add_argument_group("results").add_argument
    add(
        "-r",
        "--return-periods",
        type=_periods,
        **several,
        metavar="T",
        help="for the design quantiles (default: 2 10 50 100 500)",
    )
    add("--quantiles", type=_probabilities, **several, metavar="P", help="by their probability")
    add("--level", type=_probability, help="of the intervals (default: 0.95; with --by, none)")
    add("--method", default="auto", help="of the intervals: auto, profile, delta or bootstrap")
    add(
        "-o",
        "--output",
        metavar="PATH",
        help=".csv, .tsv, .json or .parquet; - for standard output",
    )
    add("--format", type=str.lower, choices=FORMATS, help="if the output's name does not say")
    add = _add_reading(parser)
    add("--exact-groups", action="store_true", help="keep apart names that differ in letter case")


def _parser() -> argparse.ArgumentParser:
    about = "Fits distributions and their mixtures to a column of a file."
    parser = _Parser(prog="mixwell", description=about, epilog=_EXAMPLES)
    parser.add_argument("--version", action="version", version=f"mixwell {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="{fit,explore}")
    about = "rank models for a column, and give the best one's design quantiles"
    usage = "%(prog)s FILE [options]"
    _add_fit(
        commands.add_parser("fit", help=about, description=about, usage=usage, epilog=_EXAMPLES)
    )
    about = "write a web page on which to explore the fits to a column"
    usage = "%(prog)s FILE --output PAGE [options]"
    explore = commands.add_parser("explore", help=about, description=about, usage=usage)
    explore.add_argument("-o", "--output", required=True, metavar="PAGE", help="the HTML file")
    _add_shared(explore)
    _add_reading(explore)
    return parser


def _models(given: Sequence[str]) -> list[list[str]]:
    """A list that repeats a family can only mean one mixture."""
    words = re.sub(r"\s*\+\s*", "+", " ".join(given)).replace(",", " ").split()
    if "+" not in "".join(words) and len({word.lower() for word in words}) < len(words):
        return [words]
    return [word.split("+") for word in words]


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    words = list(arguments)
    for i, word in enumerate(words):
        # After a space, argparse does not take marks such as --- for options.
        if word.startswith("--missing="):
            words[i] = word.replace("=", "= ", 1)
        elif i > 0 and words[i - 1] == "--missing" and not re.match("--[a-z]", word):
            words[i] = " " + word
    options = _parser().parse_args(words)
    options.families = None if options.families is None else _models(options.families)
    if options.command == "fit":
        for name in ("return_periods", "quantiles"):
            numbers = [number for part in getattr(options, name) for number in part]
            setattr(options, name, list(dict.fromkeys(numbers)))
        if not options.return_periods and not options.quantiles:
            options.return_periods = [2.0, 10.0, 50.0, 100.0, 500.0]
    return options
