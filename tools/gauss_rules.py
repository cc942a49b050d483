"""Derives the quadrature rules in cpp/math/gauss_rules.hpp with mpmath."""

from pathlib import Path

import mpmath as mp

mp.mp.dps = 50
TARGET = Path(__file__).parents[1] / "cpp/math/gauss_rules.hpp"
HEAD = """// Written by tools/gauss_rules.py.
#pragma once

namespace mixwell::gauss {

struct Node {
  double x, weight;
};

// The positive half of each Legendre rule, whose weights sum to 1."""


def declaration(kind: str, order: int) -> str:
    nodes = zip(*mp.gauss_quadrature(order, kind), strict=True)
    kept = (f"{{{float(x)!r}, {float(w)!r}}}" for x, w in nodes if x > 0 and w > 1e-18)
    return f"inline constexpr Node {kind}{order}[] = {{{', '.join(kept)}}};"


def main() -> None:
    lines = [
        HEAD,
        *(declaration("legendre", order) for order in (16, 24, 32)),
        "\n// For the weight exp(-x) on x > 0, without the nodes that are too light to count.",
        *(declaration("laguerre", order) for order in (10, 44)),
        "\n}  // namespace mixwell::gauss\n",
    ]
    TARGET.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
