"""One ordinary member of each family, and its twin in SciPy."""

import numpy as np
from scipy import stats

import mixwell as mw
from mixwell._registry import REGISTRY

from .reference.compare import load

FAMILIES = {family["name"]: family for family in REGISTRY["flat"]}

# The second case of each reference table, unless that one is a special case.
EXAMPLES = {name: load(name)[1]["parameters"] for name in FAMILIES} | {
    "ChiSquared": [5],
    "GeneralizedBeta": [2, 5, 10, 50],
    "GeneralizedExtremeValue": [100, 30, -0.1],
    "GeneralizedLogistic": [100, 30, -0.1],
    "GeneralizedNormal": [100, 30, -0.3],
    "GeneralizedPareto": [10, 3, -0.1],
    "InverseGamma": [3, 6.5],
    "InverseGaussian": [3, 8],
    "KappaFour": [100, 30, -0.1, 0.3],
    "LogLogistic": [3, 6.5],
    "LogPearsonTypeIII": [3, 0.25, 0.3],
    "NegativeBinomial": [3.5, 0.3, 0],
    "NoncentralT": [8, 1],
    "Pareto": [3, 6.5],
    "PearsonTypeIII": [100, 30, 0.8],
    "Poisson": [4.5, 0],
    "SkewNormal": [10, 3, 2.5],
    "StudentT": [10, 3, 6.5],
    "TruncatedNormal": [0, 1, -1, 2],
}

# Members that take other paths through the samplers and special functions.
EXTREMES = [
    ("Beta", [0.02, 0.05]),
    ("Beta", [0.5, 0.5]),
    ("Beta", [1, 7.5]),
    ("Beta", [1.7, 12.3]),
    ("Beta", [30, 25]),
    ("Beta", [3000.5, 800]),
    ("BetaBinomial", [2.5, 4, 3000]),
    ("Binomial", [0.3, 10**7, 0]),
    ("Binomial", [1e-6, 10**6, 0]),
    ("ChiSquared", [1]),
    ("Gamma", [2, 0.02]),
    ("Gamma", [2, 1]),
    ("Gamma", [2, 17.5]),
    ("Gamma", [2, 1e5]),
    ("Geometric", [1e-6]),
    ("NegativeBinomial", [0.3, 1e-4, 0]),
    ("Poisson", [0.02, 0]),
    ("Poisson", [3000, 0]),
    ("Poisson", [1e9, 0]),
    ("StudentT", [0, 1, 0.4]),
    ("StudentT", [0, 1, 1]),
    ("StudentT", [0, 1, 2]),
    ("StudentT", [0, 1, 3]),
    ("StudentT", [0, 1, 500]),
    ("TruncatedNormal", [0, 1, 8, 30]),
    ("UniformDiscrete", [0, 10**9]),
    ("VonMises", [0, 0.05]),
    ("VonMises", [1, 20]),
    ("VonMises", [0, 900]),
    ("Weibull", [2, 0.1]),
]


def example(name):
    return mw.Distribution(name, EXAMPLES[name])


def scipy_twin(d):
    """Evaluates the mapping that the manual gives for the family."""
    values = {name: int(x) if x.is_integer() else x for name, x in d.parameters.items()}
    values.setdefault("p", list(values.values()))  # Categorical's whole vector
    return eval("stats." + FAMILIES[d.family]["scipy"], vars(np) | {"stats": stats} | values)


def random_law(rng, depth=2, counts=False):
    """A seeded nesting of composites over the examples, moved to comparable places."""
    if depth == 0:
        names = [name for name, family in FAMILIES.items() if family["counts"] or not counts]
        d = example(rng.choice(names))
        if FAMILIES[d.family]["counts"] or d.family == "Deterministic":
            return d
        return (d - d.median()) * (
            rng.uniform(1, 5) / (d.isf(0.25) - d.quantile(0.25))
        ) + rng.uniform(0, 9)

    def part(counts=counts):
        return random_law(rng, rng.integers(depth), counts)

    def mixture():
        zero = rng.choice([0, 0, 0.2])
        return mw.dist_mixture([part() for _ in range(3)], rng.dirichlet([3] * 3), zero > 0, zero)

    def truncated():
        d = part()
        low, high = d.quantile(np.sort(rng.uniform(size=2)))
        return mw.dist_truncated(d, *[(low, high), (low, np.inf), (-np.inf, high)][rng.integers(3)])

    def risks():
        dependency = rng.choice(["Independent", "PerfectlyPositive", "PerfectlyNegative"])
        return mw.dist_competing_risks([part(), part()], bool(rng.integers(2)), dependency)

    def spliced():
        body, tail = part(), part()
        if tail.var() == 0:
            return body
        threshold = body.quantile(0.7)
        return mw.dist_spliced(
            body,
            tail
            + (threshold - (tail.support()[0] if tail.sf(tail.median()) == 0 else tail.median())),
            threshold,
            0.2,
        )

    def kde():
        kernel = rng.choice(["Gaussian", "Epanechnikov", "Triangular", "Uniform"])
        bounds = [None, (0, np.inf), (0, 30)][rng.integers(3)]
        return mw.dist_kde(rng.uniform(0, 5, 25) ** 2, kernel, bounded_by_data=False, bounds=bounds)

    def small_count():
        return example(rng.choice(["Poisson", "Bernoulli", "UniformDiscrete", "Geometric"]))

    of_counts = [
        mixture,
        truncated,
        risks,
        lambda: mw.dist_convolution([part(True), part(True)]),
        lambda: mw.dist_compound(small_count(), small_count()),
    ]
    others = [
        spliced,
        kde,
        lambda: mw.dist_empirical(
            np.round(rng.normal(5, 3, 20), 1), p_transform=rng.choice(["NormalZ", "None"])
        ),
        lambda: rng.choice([-0.3, 2.5]) * part() + 1.1,
    ]
    return rng.choice(of_counts if counts else of_counts + of_counts[:3] + others)()
