"""The scikit-learn estimator."""

import subprocess
import sys

import numpy as np
import pandas as pd
from pytest import approx
from sklearn.mixture import GaussianMixture
from sklearn.utils.estimator_checks import parametrize_with_checks

import mixwell as mw
from mixwell.sklearn import MixtureModel

RANDOM = np.random.default_rng(1)
X = RANDOM.normal(size=(300, 2)) + np.repeat([[0, 0], [5, 1], [9, -4]], 100, axis=0)


@parametrize_with_checks([MixtureModel(), MixtureModel(2)])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_agrees_with_gaussian_mixture():
    ours = MixtureModel(3).fit(X)
    peer = GaussianMixture(3, tol=1e-12, reg_covar=0, random_state=0).fit(X)
    order = np.argsort(peer.means_[:, 0])
    assert ours.covariances_ == approx(peer.covariances_[order], abs=1e-5)
    assert ours.predict_proba(X) == approx(peer.predict_proba(X)[:, order], abs=1e-5)
    assert (ours.score(X), ours.aic(X), ours.bic(X)) == approx(
        (peer.score(X), peer.aic(X), peer.bic(X))
    )


def test_chooses_the_number_of_components():
    model = MixtureModel("auto", max_components=5, random_state=1)
    model.fit(pd.DataFrame(X, columns=["a", "b"]))
    assert model.n_components_ == 3 and model.distribution_.names == ("a", "b")
    draws, labels = model.sample(50)
    assert draws.shape == (50, 2) and set(labels) == {0, 1, 2}
    assert MixtureModel(range(1, 3)).fit(X).n_components_ == 2


def test_counts_with_weights():
    x = RANDOM.poisson(np.repeat([[1, 9], [8, 2]], 200, axis=0))
    rows, repeats = np.unique(x, axis=0, return_counts=True)
    model = MixtureModel(2, families="Poisson").fit(rows, sample_weight=repeats)
    assert (
        model.distribution_ == mw.fit_mle(mw.model_mixture([["Poisson"] * 2] * 2, x)).distribution
    )


def test_mixwell_alone_imports_no_optional_package():
    script = "import mixwell, sys; assert not {'sklearn', 'scipy', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
