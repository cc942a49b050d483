"""Writes the tables: `python -m tests.reference.generate [Family ...]`.

A table is a JSON list of cases, each with
- `parameters`, the flat vector, and `discrete`;
- `summary`: mean, variance, skewness, kurtosis and entropy, null for one that does not exist and
  left out where no double holds it or it cannot be had reliably;
- `points`: rows of x, the six FUNCTIONS at x, and their six condition numbers;
- `quantile` and `isf`: rows of p, the value, and its condition number.
Infinity is spelled 1e999.
"""

import json
import math
import sys
from contextlib import suppress
from functools import cache
from itertools import pairwise

from mpmath import inf, log, mp, mpf

from .compare import FUNCTIONS, TABLES
from .laws import FAMILIES

DIGITS = 60
MOMENT_DIGITS = 120  # central moments come from raw ones, which cancel when the spread is small
NUDGE = 1e-22  # the relative step of the differences that give condition numbers
LEVELS = 0.9, 0.5, 0.3, 0.1, 0.01, 2e-3, 1e-5, 1e-10, 1e-30, 1e-100, 1e-300, mpf("1e-400")
INVERSES = "quantile", "isf"  # of the lower and the upper tail
TINY, HUGE = 1e-300, 1e300
MAX_CONDITION = 1e13  # beyond this the allowance would pass any answer


def evaluator(law):
    """x -> the values of FUNCTIONS."""

    @cache
    def evaluate(x):
        if not law.support[0] <= x <= law.support[1]:
            return (mp.nan,) * len(FUNCTIONS)
        pdf, (cdf, sf) = law.pdf(mpf(x)), law.tails(mpf(x))
        log_cdf, log_sf = (log(a) if a < b else mp.log1p(-b) for a, b in ((cdf, sf), (sf, cdf)))
        return pdf, log(pdf), cdf, sf, log_cdf, log_sf

    return evaluate


def between(a, b):
    """A bisection point that finds the magnitude first, without leaping far beyond it."""
    if a < 0:
        return 0.0 if b > 0 else -between(-b, -a)
    return min(math.sqrt(max(a, TINY / 4)) * math.sqrt(b), a * a + 2) if b > 2 * a else (a + b) / 2


class Case:
    """One family at one parameter vector."""

    def __init__(self, family, parameters):
        self.family, self.parameters = family, parameters
        values = [mpf(value) for value in parameters]
        self.law = family.law(*values)
        self.low, self.high = map(float, self.law.support)
        self.at = evaluator(self.law)
        self.nudged = [
            evaluator(family.law(*values[:i], value - value * NUDGE, *values[i + 1 :]))
            for i, value in enumerate(values)
            if value and i not in family.exact
        ]

    def sensitivity(self, x, i):
        """The sum over the parameters of |d function_i / d ln parameter|."""
        return sum(abs(at(x)[i] - self.at(x)[i]) for at in self.nudged) / NUDGE

    def excess(self, x, p, side):
        """The log ratio of a tail to p, signed so as to increase with x."""
        return (self.at(x)[4 + side] - log(p)) * (-1) ** side

    def inside(self, margin):
        """The range of doubles that stay a relative margin within the support."""
        low, high = max(self.low, -HUGE), min(self.high, HUGE)
        return low + max(abs(low) * margin, TINY), high - max(abs(high) * margin, TINY)

    def solve(self, p, side):
        """The double at which a tail is p, or the last one before the end if there is none."""
        a, b = self.inside(2**-52)
        x = between(a, b)
        while a < x < b and abs(excess := self.excess(x, p, side)) > 1e-25:
            a, b = (x, b) if excess < 0 else (a, x)
            guess = math.nan
            if abs(excess) < 1 - log(p) / 10:
                guess = float(x - excess * self.at(x)[2 + side] / self.at(x)[0])
                if guess == x:
                    break
            x = guess if a < guess < b and abs(guess) < x * x + 2 else between(a, b)
        return x

    def solve_count(self, p, side):
        """The least point of the support at which a tail has reached p."""
        a, b = -1, 0
        while self.excess(min(self.low + b, self.high), p, side) < 0:
            a, b = b, 2 * b + 1
        while b - a > 1:
            k = (a + b) // 2
            reached = self.low + k >= self.high or self.excess(self.low + k, p, side) >= 0
            a, b = (a, k) if reached else (k, b)
        return self.low + b

    def inverse_row(self, p, side, x):
        if self.law.discrete:
            tie = min(abs(self.excess(k, p, side)) for k in (x, max(x - 1, self.low)))
            doubt = 1e-10 + 1e-14 * self.sensitivity(x, 2 + side) / p
            return [p, x, 0] if tie > doubt else None
        if not 10 * TINY < abs(x) < HUGE / 10:
            return None
        change = self.at(x)[2 + side] + self.sensitivity(x, 2 + side)
        condition = change / (self.at(x)[0] * abs(x))
        return [p, x, two_digits(condition)] if condition < MAX_CONDITION else None

    def point_row(self, x):
        values = self.at(x)
        if -inf < min(values[4:]) < -2000:
            return None
        beside = values if self.law.discrete else self.at(x - mpf(x) * NUDGE)
        conditions = []
        for i, value in enumerate(values):
            change = self.sensitivity(x, i) + abs(beside[i] - value) / NUDGE
            size = max(1, abs(value)) if FUNCTIONS[i] == "log_pdf" else abs(value)
            conditions.append(change / size if 0 < size < inf else 0)
        if not all(condition < MAX_CONDITION for condition in conditions):
            return None
        self.check(x, values, beside)
        return [x, *map(float, values), *map(two_digits, conditions)]

    def check(self, x, values, beside):
        """The tails must sum to 1 and change by the density, which is written separately."""
        pdf, _, cdf, sf, *_ = values
        mass = pdf * abs(x) * NUDGE
        if self.law.discrete:
            mass, beside = pdf, self.at(x - 1) if x > self.low else (0, 0, 0, 1)
        change = abs(cdf - beside[2] if cdf < sf else sf - beside[3])
        assert abs(cdf + sf - 1) < 1e-22, (self.parameters, x)
        assert abs(change - mass) <= 1e-9 * mass + 1e-38 * min(cdf, sf), (self.parameters, x)

    def arguments(self, roots):
        """The roots, and a few evenly placed points for laws whose quantiles crowd the ends."""
        width = self.high - self.low
        spread = [width * share for share in (0.02, 0.4, 0.9)] if width < math.inf else []
        if self.law.discrete:
            steps = 1, 2, *map(round, spread)
            return sorted({*roots, *(min(self.low + step, self.high) for step in steps)})
        low, high = self.inside(self.law.margin)
        points = *roots, *(self.low + step for step in spread)
        return sorted({min(max(x, low), high) for x in points})

    def masses(self, roots):
        """Triples (x, weight, density) that sum or integrate over the law."""
        if self.law.discrete:
            # A stride is exact for a wide, smooth bell; `summary` rejects it elsewhere.
            low, high = self.solve_count(1e-30, 0), self.solve_count(1e-30, 1)
            stride = 1 if high - low < 20000 else (high - low) // 2000
            nodes = [(low + i * stride, stride) for i in range(int((high - low) / stride) + 1)]
        else:
            rule = [(mp.pi / 2 * mp.sinh(i / 16), mp.cosh(i / 16)) for i in range(-52, 53)]
            rule = [((1 + mp.tanh(s)) / 2, mp.pi / 64 * c / mp.cosh(s) ** 2) for s, c in rule]
            cuts = map(mpf, sorted({*roots, *filter(mp.isfinite, self.law.support)}))
            nodes = [(a + (b - a) * t, (b - a) * w) for a, b in pairwise(cuts) for t, w in rule]
        return [(x, weight * (f := self.law.pdf(mpf(x))), f) for x, weight in nodes]

    def summary(self, roots):
        def expect(g):
            masses = quadrature()
            if abs(sum(mass for _, mass, _ in masses) - 1) > 1e-14:
                raise ArithmeticError
            return sum(mass * g(x, f) for x, mass, f in masses if f)

        def central(k):
            return sum(math.comb(k, j) * raw[j] * (-raw[1]) ** (k - j) for j in range(k + 1))

        quadrature = cache(lambda: self.masses(roots))
        if self.law.raw:
            with mp.workdps(MOMENT_DIGITS):
                law = self.family.law(*map(mpf, self.parameters))
                raw = [1, *map(law.raw, range(1, 5))]
                mean, variance, third, fourth = raw[1], *map(central, (2, 3, 4))
        else:
            mean = expect(lambda x, f: x)
            variance, third, fourth = (expect(lambda x, f, k=k: (x - mean) ** k) for k in (2, 3, 4))
        found = {"mean": mean, "variance": variance}
        if variance:
            found.update(skewness=mp.chop(third / variance**1.5), kurtosis=fourth / variance**2)
        with suppress(ArithmeticError):
            entropy = self.law.entropy
            found["entropy"] = entropy() if entropy else expect(lambda x, f: -log(f))
        return {
            name: float(value) if mp.isfinite(value) else None
            for name, value in found.items()
            if not HUGE < abs(value) < inf
        }

    def table(self):
        solve = self.solve_count if self.law.discrete else self.solve
        roots = {(p, side): solve(p, side) for side in (0, 1) for p in LEVELS}
        rows = {"points": map(self.point_row, self.arguments(roots.values()))}
        for side, name in enumerate(INVERSES):
            rows[name] = [self.inverse_row(p, side, roots[p, side]) for p in LEVELS if p >= TINY]
        head = {
            "parameters": self.parameters,
            "discrete": self.law.discrete,
            "summary": self.summary(roots.values()),
        }
        blocks = (
            f'"{name}":[\n' + ",\n".join(compact(row) for row in block if row) + "]"
            for name, block in rows.items()
        )
        return ",\n".join([compact(head)[:-1], *blocks]) + "}"


def two_digits(condition):
    return float(f"{float(condition):.2g}") if condition > 0.01 else 0


def compact(value):
    text = json.dumps(value, separators=(",", ":"))
    return text.replace("Infinity", "1e999").replace(".0,", ",").replace(".0]", "]")


def main(names):
    mp.dps = DIGITS
    for name in names or FAMILIES:
        family = FAMILIES[name]
        cases = ",\n".join(Case(family, parameters).table() for parameters in family.cases)
        (TABLES / f"{name}.json").write_text(f"[{cases}]\n")
        print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
