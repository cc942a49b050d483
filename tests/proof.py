"""Runs the engine's cases through the Python binding."""

from functools import cache

import numpy as np

from mixwell import FitError
from mixwell._core import Handle, Out, call


@cache
def cases():
    return call("proof_cases")


def leaves(tree):
    """Numbers and flags as doubles, text as UTF-8 and distributions as their JSON, in order."""
    if isinstance(tree, dict | list):
        return b"".join(map(leaves, tree.values() if isinstance(tree, dict) else tree))
    if isinstance(tree, Handle):
        return call("to_json", distribution=tree).encode()
    if isinstance(tree, str):
        return tree.encode()
    return b"" if tree is None else np.asarray(tree, float).tobytes()


def run(step):
    arguments = step["arguments"]
    buffers = {name: np.zeros(size) for name, size in step.get("buffers", {}).items()}
    try:
        if step["operation"] == "evaluate" and isinstance(arguments["distribution"], Handle):
            return arguments["distribution"].evaluate(arguments["function"], arguments["x"])
        outputs = {name: Out(array) for name, array in buffers.items()}
        return [call(step["operation"], **arguments, **outputs), buffers]
    except (ValueError, FitError):
        return "refused"


def bytes_of(case):
    return leaves([run(step) for step in case["calls"]])
