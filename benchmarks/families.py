"""Every family beside the fastest of SciPy's two interfaces and NumPy's generator."""

import time
import warnings
from collections import defaultdict
from contextlib import suppress
from functools import cache, partial

import numpy as np
from harness import Row, agreement, timed
from scipy import stats

import mixwell as mw
from tests.examples import EXAMPLES, EXTREMES, scipy_twin

SIZES = (10, 1_000, 1_000_000)
TARGETED = ("pdf", "cdf", "quantile", "random")
# Each function's names in SciPy's frozen laws and in its newer random variables.
FUNCTIONS = {
    "pdf": ("pdf", "pdf"),
    "cdf": ("cdf", "cdf"),
    "quantile": ("ppf", "icdf"),
    "random": ("rvs", "sample"),
    "log_pdf": ("logpdf", "logpdf"),
    "sf": ("sf", "ccdf"),
    "log_cdf": ("logcdf", "logcdf"),
    "log_sf": ("logsf", "logccdf"),
    "isf": ("isf", "iccdf"),
}

# The generator's method and its arguments. It is spared any shift or scale that it does not take.
NUMPY_DRAWS = {
    "Bernoulli": lambda p: ("binomial", 1, p),
    "Beta": lambda alpha, beta: ("beta", alpha, beta),
    "Binomial": lambda p, n, shift: ("binomial", int(n), p),
    "Cauchy": lambda *_: ("standard_cauchy",),
    "ChiSquared": lambda df: ("chisquare", df),
    "Exponential": lambda location, scale: ("exponential", scale),
    "Gamma": lambda scale, shape: ("gamma", shape, scale),
    "GeneralizedBeta": lambda alpha, beta, *_: ("beta", alpha, beta),
    "Geometric": lambda p, *_: ("geometric", p),
    "Gumbel": lambda *p: ("gumbel", *p),
    "GumbelMin": lambda *p: ("gumbel", *p),
    "InverseGaussian": lambda *p: ("wald", *p),
    "Laplace": lambda *p: ("laplace", *p),
    "LnNormal": lambda *_: ("lognormal", 0, 1),
    "LogNormal": lambda *_: ("lognormal", 0, 1),
    "Logistic": lambda *p: ("logistic", *p),
    "Lomax": lambda scale, shape: ("pareto", shape),
    "NegativeBinomial": lambda r, p, shift: ("negative_binomial", r, p),
    "Normal": lambda *p: ("normal", *p),
    "Pareto": lambda scale, shape: ("pareto", shape),
    "Poisson": lambda rate, shift: ("poisson", rate),
    "Rayleigh": lambda scale: ("rayleigh", scale),
    "StudentT": lambda location, scale, df: ("standard_t", df),
    "Triangular": lambda *p: ("triangular", *p),
    "Uniform": lambda *p: ("uniform", *p),
    "UniformDiscrete": lambda low, high: ("integers", int(low), int(high) + 1),
    "VonMises": lambda *p: ("vonmises", *p),
    "Weibull": lambda scale, shape: ("weibull", shape),
}

# For families that SciPy lacks, a law that is no more work for it. The answers are not compared.
STAND_INS = {
    "Deterministic": lambda *_: stats.randint(3, 4),
    "LogPearsonTypeIII": lambda mean, sd, skew, *_: stats.pearson3(skew, 1000, 600),
    "PertPercentile": lambda *_: stats.beta(2.4, 3.6, 3, 39),
    "PertPercentileZ": lambda *_: stats.beta(2.4, 3.6),
    "VonMises": lambda location, concentration: stats.vonmises(concentration, location),
}

make_distribution = cache(lambda name: stats.make_distribution(getattr(stats, name)))


def random_variable(frozen):
    """The same law in SciPy's newer interface, if it can be had."""
    shapes, location, scale = frozen.dist._parse_args(*frozen.args, **frozen.kwds)
    match frozen.dist.name:
        case "norm":
            return stats.Normal(mu=location, sigma=scale)
        case "uniform":
            return stats.Uniform(a=location, b=location + scale)
        case "logistic":
            law = stats.Logistic()
        case "binom":
            law = stats.Binomial(n=shapes[0], p=shapes[1])
        case name:
            names = (frozen.dist.shapes or "").replace(",", " ").split()
            law = make_distribution(name)(**dict(zip(names, shapes, strict=True)))
    return law if (location, scale) == (0, 1) else law * scale + location


def peers_of(d, rng):
    """For each function, the peers' ways to it from points, or for draws from their number."""
    parameters = list(d.parameters.values())
    frozen = STAND_INS[d.family](*parameters) if d.family in STAND_INS else scipy_twin(d)
    laws, counts = [frozen], hasattr(frozen, "pmf")
    with suppress(AttributeError, NotImplementedError, ValueError):
        laws.append(random_variable(frozen))
    peers = {
        function: [
            getattr(law, name.replace("pdf", "pmf") if counts else name)
            for law, name in zip(laws, names, strict=False)
        ]
        for function, names in FUNCTIONS.items()
    }
    peers["random"] = [lambda n: frozen.rvs(size=n, random_state=rng)]
    peers["random"] += [partial(law.sample, rng=rng) for law in laws[1:]]
    if d.family in NUMPY_DRAWS:
        method, *arguments = NUMPY_DRAWS[d.family](*parameters)
        peers["random"].append(partial(getattr(rng, method), *arguments))
    return peers


def cpu_time(function, argument, calls=1):
    start = time.process_time()
    for _ in range(calls):
        function(argument)
    return (time.process_time() - start) / calls


def race(contestants, inputs):
    """The best seconds a point of each function on its number of points, from alternating runs."""
    best, start = dict.fromkeys(contestants, np.inf), time.process_time()
    for budget in (0.08, 0.03, 0.03, 0):
        for function, n in contestants.items():
            calls = 10 if best[function] * n < 3e-4 else 1  # the first call finds cold caches
            best[function] = min(best[function], cpu_time(function, inputs(n), calls) / n)
        if time.process_time() > start + budget:
            break
    return best


def method(d, function):
    return (lambda n: d.random(n, seed=1)) if function == "random" else getattr(d, function)


def measure_function(d, function, peers, inputs, sizes):
    """Gives each size with our seconds a point and the fastest peer's."""

    def afresh(argument):  # so that any tables that the law builds are paid for
        return method(mw.Distribution(d.family, list(d.parameters.values())), function)(argument)

    pace = dict.fromkeys(peers, 0.0)
    for n in sizes:
        ours = afresh if n > 1_000 else method(d, function)
        # A slow peer gets the points that it can do in 20 ms, and one far behind drops out.
        shares = {p: n if t < 1.2e-7 else min(n, max(10, int(0.02 / t))) for p, t in pace.items()}
        best = race({ours: n} | shares, inputs)
        fastest = min(best[peer] for peer in pace)
        pace = {p: best[p] for p in pace if best[p] < (2 if n > 10 else 100) * fastest}
        yield n, best[ours], fastest


def measure(name, parameters, functions=FUNCTIONS, sizes=SIZES):
    d, rng = mw.Distribution(name, parameters), np.random.default_rng(0)
    x, p = d.random(sizes[-1], seed=1), rng.random(sizes[-1])
    peers = peers_of(d, rng)
    for function in functions:
        points = p if function in ("quantile", "isf") else x
        inputs = int if function == "random" else lambda n, points=points: points[:n]
        if function in TARGETED[:3] and name not in STAND_INS and parameters == EXAMPLES[name]:
            agreement(method(d, function)(points[:50]), peers[function][0](points[:50]), 1e-7, 1e-3)
        for result in measure_function(d, function, peers[function], inputs, sizes):
            yield function, *result


def mean_row(work, found, target=None):
    """The geometric mean of some rows, with the lowest and any others that fall short."""
    ours, theirs = np.exp(np.mean(np.log([(row.ours, row.theirs) for row in found]), axis=0))
    floor, ranked = 2 if target else 1, sorted(found, key=lambda row: row.ratio)
    short = sum(row.ratio < floor for row in found)
    lowest = ", ".join(f"{row.work} {row.ratio:.1f}x" for row in ranked[: min(max(short, 1), 5)])
    check = f"{short} of {len(found)} below {floor}x; lowest {lowest}"
    return Row(work, "SciPy, NumPy", ours, theirs, target, check)


def rows():
    groups = defaultdict(list)
    for name, parameters in [*EXAMPLES.items(), *EXTREMES]:
        ordinary = parameters == EXAMPLES[name]
        law = name if ordinary else f"{name}({', '.join(f'{p:g}' for p in parameters)})"
        with warnings.catch_warnings(action="ignore"):
            results = list(measure(name, parameters))
        for function, n, ours, theirs in results:
            kind = function if function in TARGETED else "logs, sf and isf"
            if n < SIZES[-1]:
                kind = "random" if function == "random" else "all but random"
            elif not ordinary:
                kind = "extreme shapes"
            groups[n, kind].append(Row(f"{law} {function}", "", ours, theirs))
    for (n, kind), found in sorted(groups.items(), key=lambda item: -item[0][0]):
        target = 2 if n == SIZES[-1] and kind in TARGETED else None
        yield mean_row(f"{n:,} points: {kind}", found, target)
    targeted = [row for kind in TARGETED for row in groups[SIZES[-1], kind]]
    yield mean_row(f"{SIZES[-1]:,} points: {', '.join(TARGETED)}", targeted, 5)

    d, peer = mw.Normal(mean=0, sd=1), stats.Normal()
    ours, theirs = (
        timed(lambda f=f: [f(0.3) for _ in range(10_000)])[0] for f in (d.cdf, peer.cdf)
    )
    yield Row("One scalar cdf call", "SciPy", ours / 10_000, theirs / 10_000, 10)
