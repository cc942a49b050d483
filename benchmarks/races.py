"""Races against the fastest of several peers, for the composites and for several variables."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from harness import Row, agreement, timed

SIZES = (10, 1_000, 1_000_000)
Peers = dict[str, Callable[..., Any]]


def race(work, ours, peers: Peers, target=None, tolerance=1e-9, floor=1e-3, budget=0.06) -> Row:
    """The sides take turns, so that a busy spell hits all. No tolerance means no comparison."""
    sides, best, results = {"": ours, **peers}, {}, {}
    for turn in range(3):
        for name, side in sides.items():
            if turn == 0 or best[name] < 4 * budget:
                seconds, results[name] = timed(side, budget / 3)
                best[name] = min(seconds, best.get(name, np.inf))
    peer = min(peers, key=best.__getitem__)
    check = agreement(results[""], results[peer], tolerance, floor) if tolerance else ""
    return Row(work, peer, best[""], best[peer], target, check)


def per_point(work, ours, peers: Peers, points, sizes=SIZES, most=None, target=None, **options):
    """Races on the first so many points. A slow peer gets at most `most` of them."""
    for n in sizes:
        x, few = points[:n], points[: min(n, most or n)]
        row = race(
            f"{work}, {n:,} points, per point",
            lambda: ours(x)[: len(few)],  # noqa: B023
            {name: lambda peer=peer: peer(few) for name, peer in peers.items()},  # noqa: B023
            target if n == sizes[-1] else None,
            **options,
        )
        row.ours, row.theirs = row.ours / n, row.theirs / len(few)
        yield row


def draws(name, law, peers: Peers, most=None) -> Iterator[Row]:
    """Each peer takes the number of draws."""
    sized = {label: lambda x, peer=peer: peer(len(x)) for label, peer in peers.items()}
    return per_point(
        f"{name} draws",
        lambda x: law.random(len(x), seed=1),
        sized,
        range(SIZES[-1]),
        most=most,
        tolerance=None,
    )
