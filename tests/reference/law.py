"""A reference law, the transformations that make one from another, and the registry."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate
from math import comb

from mpmath import exp, inf, log, mp, mpf


@dataclass
class Law:
    """Functions of mpmath numbers. Summaries left out are found by quadrature or summation."""

    pdf: Callable
    tails: Callable  # x -> (cdf, sf), called only inside the support
    support: tuple = (-inf, inf)
    raw: Callable | None = None  # k -> E[X^k], not finite where it does not exist
    mgf: Callable | None = None  # t -> E[exp(tX)], which stands in for `raw`
    entropy: Callable | None = None
    discrete: bool = False
    margin: float = 1e-10  # the least relative distance of a tabulated x from an end

    def __post_init__(self):
        if self.mgf and not self.raw:
            self.raw = lambda k: mp.diff(self.mgf, 0, k)


@dataclass
class Family:
    law: Callable
    cases: tuple
    exact: tuple  # positions of the parameters that carry no rounding error


FAMILIES: dict[str, Family] = {}


def family(*cases, exact=()):
    """Registers a function from the flat vector to a Law; `log_normal` is "LogNormal"."""

    def register(law):
        name = law.__name__.title().replace("_", "").replace("Iii", "III")
        FAMILIES[name] = Family(law, cases, exact)
        return law

    return register


def mapped(law, forward, inverse, slope, increasing=True, **summaries):
    """The law of forward(Y), where slope(x) is the size of the derivative of the inverse."""
    order = 1 if increasing else -1
    return Law(
        lambda x: law.pdf(inverse(x)) * slope(x),
        lambda x: law.tails(inverse(x))[::order],
        tuple(forward(mpf(end)) for end in law.support)[::order],
        **summaries,
    )


def _affine_moment(raw, a, b, k):
    return a**k + sum(comb(k, j) * a ** (k - j) * b**j * raw(j) for j in range(1, k + 1))


def affine(law, a, b=1):
    """The law of a + b Y."""
    return mapped(
        law,
        lambda y: a + b * y,
        lambda x: (x - a) / b,
        lambda x: 1 / abs(b),
        b > 0,
        raw=law.raw and (lambda k: _affine_moment(law.raw, a, b, k)),
        mgf=law.mgf and (lambda t: exp(a * t) * law.mgf(b * t)),
        entropy=law.entropy and (lambda: law.entropy() + log(abs(b))),
        discrete=law.discrete,
    )


def exponentiated(law, base=mp.e):
    """The law of base^Y."""
    law = affine(law, 0, log(base))
    return mapped(
        law, exp, log, lambda x: 1 / x, raw=law.mgf, entropy=lambda: law.entropy() + law.raw(1)
    )


def hosking(law, location, scale, kappa):
    """The law of location + scale (1 - exp(-kappa Y)) / kappa."""
    if kappa:
        base = law
        law = mapped(
            base,
            lambda y: (1 - exp(-kappa * y)) / kappa,
            lambda z: -mp.log1p(-kappa * z) / kappa,
            lambda z: 1 / (1 - kappa * z),
            raw=lambda k: _affine_moment(lambda j: base.mgf(-kappa * j), 1, -1, k) / kappa**k,
            entropy=lambda: base.entropy() - kappa * base.raw(1),
        )
    return affine(law, location, scale)


def counts(pmf, tails, top=inf, **summaries):
    """A law on 0..top."""
    law = Law(pmf, tails, (0, top), discrete=True, **summaries)
    return replace(law, tails=lambda k: tails(k) if k < top else (mpf(1), mpf(0)))


def tabulated(masses):
    """The law with the given masses on 0, 1, ..."""
    lower, upper = list(accumulate(masses)), list(accumulate(masses[::-1]))[::-1]
    return counts(
        lambda k: masses[int(k)],
        lambda k: (lower[int(k)], upper[int(k) + 1]),
        len(masses) - 1,
        raw=lambda k: mp.fdot((mass, i**k) for i, mass in enumerate(masses)),
    )
