"""Damages the proof's calls and the saved JSON at random, and gives them to the engine.

`python -m tests.fuzz FIRST LAST` runs those seeds, and names each one that goes wrong.
"""

import copy
import faulthandler
import json
import random
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np

from mixwell import FitError
from mixwell._core import Handle, Out, call

from . import proof

NUMBERS = [0, -0.0, 1, -1, 2, 0.5, 1 - 2**-53, 1e-17, 5e-324, 1e-300, 1e15, 2**53, 2**63 - 1]
NUMBERS += [-(2**63), 2**31, 1e300, 1.7e308, -1.7e308, np.inf, -np.inf, np.nan]
ODDITIES = [None, True, False, "", "NaN", "\0", "é" * 99, [], {}, [[]], [None], np.empty(0)]
SAVED = sorted(Path(__file__).with_name("saved").glob("*.json"))
LARGEST_BUFFER = 3000
PATIENCE = 10  # seconds for which a call may ignore its watcher


class Impatient(Exception):
    """Stops work that is merely long, such as a million replicates."""


def plain(tree):
    """A copy in which distributions are spelled out and arrays are short, so all can be damaged."""
    if isinstance(tree, Handle):
        return plain(json.loads(call("to_json", distribution=tree))["distribution"])
    if isinstance(tree, dict):
        return {key: plain(item) for key, item in tree.items()}
    if isinstance(tree, list):
        return [plain(item) for item in tree]
    return float(tree) if isinstance(tree, str) and tree.endswith(("Infinity", "NaN")) else tree


def places(tree):
    """Each (container, key) in a tree. A long list of numbers counts as a few."""
    keys = list(tree) if isinstance(tree, dict) else range(min(len(tree), 12))
    for key in keys:
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


def size_of(tree):
    return max([x.size for c, k in places(tree) if isinstance(x := c[k], np.ndarray)], default=0)


@cache
def steps():
    """The small calls of the proof, by operation so that each is tried equally often."""
    found = {}
    for case in proof.cases():
        for step in case["calls"]:
            sizes = [size_of(step["arguments"]), *step.get("buffers", {}).values()]
            if max(sizes) <= LARGEST_BUFFER:
                found.setdefault(step["operation"], []).append(step)
    return found


@cache
def words():
    trees = [plain(step["arguments"]) for group in steps().values() for step in group[::7]]
    return sorted({x for tree in trees for c, k in places(tree) if isinstance(x := c[k], str)})


def damaged_array(array, rng):
    array, at = array.copy(), rng.randrange(len(array))
    with np.errstate(all="ignore"):
        match rng.randrange(5):
            case 0:
                return array[: rng.choice([1, 2, at])]
            case 1:
                return array * rng.choice(NUMBERS)
            case 2:
                return array + rng.choice(NUMBERS)
            case 3:
                array[at:] = array[at]
            case 4:
                array[at] = rng.choice(NUMBERS)
    return array


def damage(tree, rng):
    everywhere = list(places(tree))
    if not everywhere:
        return
    container, key = rng.choice(everywhere)
    old, chance = container[key], rng.random()
    if chance < 0.08:
        del container[key]
    elif chance < 0.16:
        container[key] = copy.deepcopy(rng.choice(ODDITIES))
    elif chance < 0.24:
        other, name = rng.choice(everywhere)
        container[key] = copy.deepcopy(other[name])
    elif isinstance(old, np.ndarray) and old.size:
        container[key] = damaged_array(old, rng)
    elif isinstance(old, str):
        container[key] = rng.choice(words())
    elif isinstance(old, int | float):
        container[key] = rng.choice(
            [rng.choice(NUMBERS), float(old) * 10.0 ** rng.randint(-20, 20)]
        )
    elif isinstance(old, list) and old:
        old.append(copy.deepcopy(rng.choice(old)))
    elif isinstance(old, dict):
        damage(old, rng)


def attempt(operation, **arguments):
    """The result, or None for a refusal. Any other failure is a fault."""

    def stop(_):
        raise Impatient

    try:
        return call(operation, stop, **arguments)
    except (ValueError, FitError) as error:
        assert str(error)
    except Impatient:
        pass
    return None


def fuzz_call(rng):
    step = rng.choice(steps()[rng.choice(sorted(steps()))])
    arguments = plain(step["arguments"])
    for _ in range(rng.choice([1, 1, 2, 3])):
        damage(arguments, rng)
    buffers = {name: Out(np.zeros(size)) for name, size in step.get("buffers", {}).items()}
    attempt(step["operation"], **arguments | buffers)


def damaged_text(rng):
    text = rng.choice(SAVED).read_text()
    if rng.random() < 0.2:
        at, other = rng.randrange(len(text)), rng.randrange(len(text))
        piece = rng.choice([text[other : other + 9], *'[]{}",:\\-e', "1e999", "\\ud800"])
        return text[:at] + piece + text[at + rng.choice([0, 1, 9, len(text)]) :]
    tree = json.loads(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        damage(tree, rng)
    text = json.dumps(tree, default=list)
    return (
        text.replace(" Infinity", '"Infinity"')
        .replace(" -Infinity", '"-Infinity"')
        .replace(" NaN", '"NaN"')
    )


def fuzz_json(rng):
    """What loads must be usable, and must load again once it is saved."""
    loaded = attempt("from_json", text=damaged_text(rng))
    for kind, found in (loaded or {}).items():
        prefix = "joint_" if kind.startswith("joint") else ""
        given = {"fit" if "fit" in kind else "distribution": found}
        call("from_json", text=call("to_json", **given))
        attempt(prefix + ("fit_summary" if "fit" in kind else "summary"), **given)
        attempt("fingerprint", **given)
        if "fit" in kind:
            attempt(prefix + "goodness_of_fit", **given, replicates=0, seed=0)


def fuzz(seed):
    rng = random.Random(seed)
    (fuzz_call if seed % 4 else fuzz_json)(rng)


if __name__ == "__main__":
    faulthandler.enable()
    failures = 0
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, end="\r", flush=True)  # the last one shown is that of a crash or a hang
        faulthandler.dump_traceback_later(30 * PATIENCE, exit=True)
        start = time.process_time()
        try:
            fuzz(seed)
            assert time.process_time() - start < PATIENCE, "it could not be stopped"
        except Exception as error:
            failures += 1
            print(f"seed {seed}: {error!r}")
    sys.exit(failures > 0)
