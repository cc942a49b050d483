"""One keyword-only constructor for each family and each alias. The stub lists them."""

from ._registry import REGISTRY, constructor

__all__ = []

for _family in REGISTRY["flat"]:
    _names = [name for name in (_family["name"], _family["alias"]) if len(name) > 2]
    globals().update(dict.fromkeys(_names, constructor(_family)))
    __all__ += _names
