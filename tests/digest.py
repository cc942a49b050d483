"""Prints a hash of each of many results, for comparison across processes."""

import hashlib
import json

import numpy as np

import mixwell as mw

from .examples import FAMILIES, example, random_law


def values_of(d, n):
    x, p = d.random(n, seed=3), np.linspace(0, 1, 37) ** 9
    functions = (d.pdf, d.log_pdf, d.cdf, d.log_cdf, d.sf, d.log_sf, d.hazard)
    wide = np.concatenate([x[:41], 7 * x[:41] - 30, d.isf(p)])
    return [
        x,
        d.cdf(x),
        *(f(wide) for f in functions),
        d.quantile(p),
        [d.mean(), d.log_likelihood(x)],
    ]


def results():
    for name in FAMILIES:
        yield name, values_of(example(name), 17_000)
        x = example(name).random(101, seed=1)
        limit = np.sort(x)[90]
        for data in (x, mw.Observations(np.minimum(x, limit), right_censored=x > limit)):
            try:
                yield f"{name} fit {type(data).__name__}", mw.Distribution.fit(name, data).to_json()
            except ValueError as error:
                yield f"{name} refusal", str(error)
    for seed in range(40):
        yield f"nesting {seed}", values_of(random_law(np.random.default_rng(seed)), 300)
    truth = mw.dist_mixture([mw.Gamma(shape=4, scale=1), mw.Normal(mean=12, sd=1)], [0.6, 0.4])
    x, model = truth.random(120_000, seed=1), mw.model_mixture(["Gamma", "Normal"])
    yield "large fit", [mw.fit_mle(model, x).covariance]
    yield "three components", mw.fit_mle(mw.model_mixture(["Weibull"] * 3, x[:203])).to_json()
    yield "batch", [mw.fit_many(model, x[:3000].reshape(50, 60)).select_dtypes("number")]
    yield "kde", values_of(mw.dist_kde(x, bandwidth="sheather-jones"), 500)
    fit = mw.fit_mle(model, x[:77])
    yield (
        "inference",
        repr(
            [fit.confint(), fit.confint(method="bootstrap", replicates=40), fit.goodness_of_fit(20)]
        ),
    )


def digest(result):
    parts = (
        [result.encode()] if isinstance(result, str) else [np.asarray(r).tobytes() for r in result]
    )
    return hashlib.sha256(b"".join(parts)).hexdigest()


if __name__ == "__main__":
    print(json.dumps({"engine": mw.engine_info(), "digests": {k: digest(v) for k, v in results()}}))
