"""Shared and fixed parameters, and models that cannot be set against each other."""

import itertools
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

import mixwell as mw

from .test_fit import fit

X = mw.Normal(mean=5, sd=1).random(60, seed=1)
COUNTS = mw.Poisson(rate=3).random(80, seed=1)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("location", [mw.Laplace(location=3, scale=0.3), mw.Logistic(location=3.5, scale=2)]),
        ("scale", [mw.Pareto(scale=4, shape=2), mw.Weibull(scale=4, shape=3)]),
        ("mean", [mw.Normal(mean=50, sd=1), mw.InverseGaussian(mean=50, shape=200)]),
        ("mean", [mw.Normal(mean=20, sd=1), mw.LnNormal(mean=20, sd=15)]),
    ],
)
def test_unlike_families_share_a_parameter_in_either_order(name, parts):
    x = mw.dist_mixture(parts, [0.5, 0.5]).random(300, seed=2)
    fits = [fit([d.family for d in order], x, shared=[name]) for order in (parts, parts[::-1])]
    assert_allclose(fits[0].log_likelihood, fits[1].log_likelihood, atol=1e-6)
    found = fits[0]
    assert found.converged and found.n_free == 4
    assert found.parameters[f"{name}_1"] == found.parameters[f"{name}_2"]

    others = [key for key in found.parameters if not key.startswith((name, "weight"))]

    def loss(t):
        shared, first, second, weight = np.array(
            [found.parameters[key] for key in (f"{name}_1", *others, "weight_1")]
        ) * np.exp(t)
        values = {f"{name}_1": shared, f"{name}_2": shared, others[0]: first, others[1]: second}
        values |= {"weight_1": weight, "weight_2": 1 - weight}
        return -found.model.distribution(values).log_likelihood(x)

    nearby = optimize.minimize(loss, np.zeros(4), method="Nelder-Mead")
    assert -nearby.fun < found.log_likelihood + 1e-6


def test_the_order_of_fixed_values_does_not_matter():
    for order in itertools.permutations({"sd_1": 2, "sd": 1}.items()):
        found = fit(["Normal", "Normal"], X, fixed=dict(order)).parameters
        assert (found["sd_1"], found["sd_2"]) == (2, 1)
    for order in itertools.permutations({"mean": 2, "size": 2}.items()):
        found = fit("NegativeBinomial", COUNTS, fixed=dict(order))
        assert found.distribution == mw.NegativeBinomial(mean=2, size=2)


@pytest.mark.parametrize(
    ("message", "family", "options"),
    [
        ("which disagree", "Gamma", {"fixed": {"scale": 2, "rate": 2}}),
        ("fixed and shared", "Exponential", {"fixed": {"location": 0}, "shared": ["location"]}),
        ("between 0 and 1", "Gamma", {"fixed": {"zero_weight": 2}, "zero_inflated": True}),
        ("make no Triangular", "Triangular", {"fixed": {"min": 0, "mode": 20, "max": 10}}),
    ],
)
def test_contradictions_are_refused(message, family, options):
    with pytest.raises(ValueError, match=message):
        mw.model_univariate(family, **options)


def test_a_saved_fit_opens_though_its_options_disagree():
    saved = json.loads(fit("Gamma", X, fixed={"rate": 2}).to_json())
    saved["fit"]["model"]["fixed"] = {"scale": 2, "rate": 2}
    assert mw.from_json(json.dumps(saved)).parameters["scale"] == 0.5


def test_a_ratio_test_does_not_set_a_point_mass_against_a_density():
    plain = fit("Normal", np.r_[X, np.zeros(5)])
    with pytest.raises(ValueError, match="point masses"):
        mw.likelihood_ratio_test(plain, mw.model_univariate("Normal", zero_inflated=True))


def test_a_categorical_model_takes_its_size_from_data_or_parameters():
    model = mw.model_univariate("Categorical", COUNTS)
    found = mw.fit_mle(model)
    assert model.parameter_names == [f"p_{k}" for k in range(int(COUNTS.max()) + 1)]
    assert model.distribution(found.parameters) == found.distribution
    assert model.distribution([0.25, 0.75]).mean() == 0.75
    poisson = fit("Poisson", COUNTS)
    test = mw.likelihood_ratio_test(poisson, model, replicates=5)
    assert_allclose(test["statistic"], poisson.goodness_of_fit()["deviance"], atol=1e-6)
    with pytest.raises(ValueError, match="pass the larger model"):
        mw.likelihood_ratio_test(found)


def test_heavy_weights_do_not_make_endless_cells():
    data = mw.Observations([1e12, 3e12, 9e12], weights=[1e12] * 3)
    assert 100_000 < fit("Geometric", data).goodness_of_fit()["chi_square_df"] <= 200_000


def test_none_leaves_a_keyword_out():
    assert mw.Gamma(shape=2, scale=3, rate=None) == mw.Gamma(shape=2, scale=3)
    assert mw.GEV(location=0, scale=1, kappa=None, xi=0.1).parameters["kappa"] == -0.1
    with pytest.raises(ValueError, match="True or False"):
        mw.model_competing_risks(["Weibull"] * 2, minimum_of="no")
