"""Input past a limit is refused quickly, and memory stays flat. Each runs in a capped process."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and /proc")

PRELUDE = """
import functools, resource, numpy as np, mixwell as mw
mw.set_threads(1)
def memory(field):
    return int(open("/proc/self/statm").read().split()[field]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (memory(0) + 2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
d, count = mw.Normal(mean=0, sd=1), mw.Poisson(rate=3)
x, pair = d.random(200, seed=1), mw.MultivariateNormal([0, 0], np.eye(2))
nest = lambda wrap, depth, first=d: functools.reduce(lambda law, _: wrap(law), range(depth), first)
fit = mw.fit_mle(mw.model_univariate("Normal"), x)
wide, heavy = d.random(4 * 10**5).reshape(-1, 400), mw.Observations(x, x * 0 + 1e12)
"""

# Each with a part of its message.
TOO_LARGE = {
    "nest(mw.dist_truncated, 10**6)": "32",
    "nest(lambda law: mw.dist_mixture([law] * 10, [0.1] * 10), 30)": "100000",
    "nest(lambda law: mw.dist_mixture([law], [1]), 10**6, pair)": "2",
    "mw.from_json('[' * 10**7)": "nested",
    "mw.Normal(mean=nest(lambda item: [item], 10**4, 0), sd=1)": "nested",
    "mw.dist_mixture([d] * 10**6, np.full(10**6, 1e-6))": "100000",
    "mw.dist_mixture([pair] * 10**5, np.full(10**5, 1e-5))": "10000",
    "mw.dist_mixture([d] * 10**4, np.full(10**4, 1e-4)).distances()": "200",
    "mw.Categorical(p=np.full(10**7, 1e-7))": "100000",
    "mw.Distribution.fit('Categorical', [0, 1e15])": "99999",
    "mw.dist_convolution([mw.Poisson(rate=1e15), mw.Geometric(p=1e-12)]).pmf(3)": "65536",
    "mw.dist_compound(mw.Poisson(rate=1e12), count).pmf(3)": "65536",
    "mw.dist_competing_risks([d] * 900, True, 'CorrelationMatrix', np.eye(900))": "12",
    "mw.dist_independent([d] * 10**6)": "500",
    "mw.model_multivariate('MultivariateNormal', np.zeros((3, 10**6)))": "500",
    "mw.fit_mle(mw.model_multivariate('MultivariateNormal', wide))": "100",
    "mw.MultivariateNormal(np.zeros(400), np.eye(400) + 1).cdf(np.zeros(400))": "100",
    "mw.model_mixture(['Normal'] * 10**6)": "50",
    "mw.model_mixture(['Count'] * 40)": "6",
    "mw.compare(x, max_components=50)": "5000",
    "fit.confint(method='bootstrap', replicates=10**12)": "10000000",
    "mw.fit_mle(fit.model, heavy).confint(method='bootstrap')": "100000000",
    "mw.Observations([1, 2, 3], [1, 1.7e308, 1])": "1e290",
    "d.random(10**13)": "4294967296",
    "pair.random(2**32)": "4294967296",
    "mw.set_threads(10**6)": "1024",
}


def run(code):
    done = subprocess.run([sys.executable, "-c", PRELUDE + code], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_input_past_a_limit_is_refused_within_a_gigabyte_and_a_minute():
    attempts = "".join(
        f"try:\n {code}\n print('accepted')\nexcept ValueError as error:\n print(error)\n"
        for code in TOO_LARGE
    )
    messages = dict(zip(TOO_LARGE, run(attempts), strict=True))
    assert {code: text for code, text in messages.items() if TOO_LARGE[code] not in text} == {}


def test_memory_stays_flat_over_a_million_calls():
    code = """
def work(rounds):
    for i in range(rounds):
        law = mw.dist_truncated(mw.Gamma(shape=1 + i % 7, scale=2), 1)
        for _ in range(12):
            law.cdf(2.0), law.pdf(x[:2]), law.support(), law.random(1, i)
        mw.from_json(law.to_json())
        try:
            law.quantile(2)
        except ValueError:
            pair.marginal(0)
        if i % 10 == 0:
            mw.fit_mle(fit.model).summary()
work(1000)
before = memory(1)
work(20_000)
print(memory(1) - before)
"""
    assert int(run(code)[0]) < 2**20  # a byte a call
