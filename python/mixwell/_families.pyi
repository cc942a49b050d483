# Written by `make generated`.
# fmt: off
# ruff: noqa

from numpy.typing import ArrayLike

from ._distribution import Distribution

__all__ = ['Bernoulli', 'Beta', 'BetaBinomial', 'Binomial', 'Cauchy', 'ChiSquared', 'Deterministic', 'Exponential', 'Gamma', 'GammaDistribution', 'GeneralizedBeta', 'GeneralizedExtremeValue', 'GEV', 'GeneralizedLogistic', 'GeneralizedNormal', 'GeneralizedPareto', 'GPD', 'Geometric', 'Gumbel', 'GumbelMin', 'InverseChiSquared', 'InverseGamma', 'InverseGaussian', 'KappaFour', 'Laplace', 'LnNormal', 'LogLogistic', 'LogNormal', 'LogPearsonTypeIII', 'LP3', 'Logistic', 'Lomax', 'NegativeBinomial', 'NoncentralT', 'Normal', 'Pareto', 'PearsonTypeIII', 'Pert', 'PertPercentile', 'PertPercentileZ', 'Poisson', 'Rayleigh', 'SkewNormal', 'StudentT', 'Triangular', 'TruncatedNormal', 'Uniform', 'UniformDiscrete', 'VonMises', 'Weibull', 'Categorical']

def Bernoulli(*, p: float) -> Distribution:
    """One trial: X is 1 with probability p, and otherwise 0."""
def Beta(*, alpha: float, beta: float) -> Distribution:
    """Proportions: f(x) = x^(alpha - 1) (1 - x)^(beta - 1) / B(alpha, beta)."""
def BetaBinomial(*, alpha: float, beta: float, n: float) -> Distribution:
    """Successes in n trials that share a Beta(alpha, beta) chance: P(X = k) = C(n, k) B(alpha + k, beta + n - k) / B(alpha, beta)."""
def Binomial(*, p: float, n: float, shift: float = ...) -> Distribution:
    """Successes in n trials: P(X = shift + k) = C(n, k) p^k (1 - p)^(n - k)."""
def Cauchy(*, location: float, scale: float) -> Distribution:
    """The Cauchy law: F(x) = 1 / 2 + atan((x - location) / scale) / pi. It has no mean."""
def ChiSquared(*, df: float) -> Distribution:
    """The sum of df squared standard normals: Gamma(scale=2, shape=df / 2)."""
def Deterministic(*, value: float) -> Distribution:
    """A point mass: X equals value."""
def Exponential(*, location: float = ..., scale: float = ..., rate: float = ...) -> Distribution:
    """Waiting times at a constant rate: F(x) = 1 - exp(-(x - location) / scale)."""
def Gamma(*, scale: float = ..., shape: float, rate: float = ...) -> Distribution:
    """The gamma law: f(x) = x^(shape - 1) exp(-x / scale) / (Gamma(shape) scale^shape)."""
def GammaDistribution(*, scale: float = ..., shape: float, rate: float = ...) -> Distribution:
    """The gamma law: f(x) = x^(shape - 1) exp(-x / scale) / (Gamma(shape) scale^shape)."""
def GeneralizedBeta(*, alpha: float, beta: float, min: float, max: float) -> Distribution:
    """The beta law on any interval: (X - min) / (max - min) is Beta(alpha, beta)."""
def GeneralizedExtremeValue(*, location: float, scale: float, kappa: float = ..., xi: float = ...) -> Distribution:
    """Block maxima: F(x) = exp(-(1 - kappa z)^(1 / kappa)) with z = (x - location) / scale. A positive kappa = -xi gives an upper bound."""
def GEV(*, location: float, scale: float, kappa: float = ..., xi: float = ...) -> Distribution:
    """Block maxima: F(x) = exp(-(1 - kappa z)^(1 / kappa)) with z = (x - location) / scale. A positive kappa = -xi gives an upper bound."""
def GeneralizedLogistic(*, location: float, scale: float, kappa: float) -> Distribution:
    """Hosking's generalized logistic: F(x) = 1 / (1 + (1 - kappa z)^(1 / kappa)) with z = (x - location) / scale. It is not SciPy's genlogistic."""
def GeneralizedNormal(*, location: float, scale: float, kappa: float) -> Distribution:
    """Hosking's form of the three-parameter lognormal: F(x) = Phi(-log(1 - kappa z) / kappa) with z = (x - location) / scale. It is not SciPy's gennorm."""
def GeneralizedPareto(*, location: float, scale: float, kappa: float = ..., xi: float = ...) -> Distribution:
    """Excesses over a threshold: F(x) = 1 - (1 - kappa z)^(1 / kappa) with z = (x - location) / scale. A positive kappa = -xi gives an upper bound."""
def GPD(*, location: float, scale: float, kappa: float = ..., xi: float = ...) -> Distribution:
    """Excesses over a threshold: F(x) = 1 - (1 - kappa z)^(1 / kappa) with z = (x - location) / scale. A positive kappa = -xi gives an upper bound."""
def Geometric(*, p: float) -> Distribution:
    """Failures before the first success, counted from 0: P(X = k) = p (1 - p)^k."""
def Gumbel(*, location: float, scale: float) -> Distribution:
    """Gumbel's law of maxima: F(x) = exp(-exp(-(x - location) / scale))."""
def GumbelMin(*, location: float, scale: float) -> Distribution:
    """Gumbel's law of minima: F(x) = 1 - exp(-exp((x - location) / scale))."""
def InverseChiSquared(*, df: float, scale: float) -> Distribution:
    """df * scale / X is chi-squared: InverseGamma(scale=df * scale / 2, shape=df / 2)."""
def InverseGamma(*, scale: float, shape: float) -> Distribution:
    """scale / X is gamma: f(x) = scale^shape x^(-shape - 1) exp(-scale / x) / Gamma(shape)."""
def InverseGaussian(*, mean: float, shape: float) -> Distribution:
    """First passage times of drifting Brownian motion: f(x) = sqrt(shape / (2 pi x^3)) exp(-shape (x - mean)^2 / (2 mean^2 x))."""
def KappaFour(*, location: float, scale: float, kappa: float, h: float) -> Distribution:
    """Hosking's kappa law: F(x) = (1 - h (1 - kappa z)^(1 / kappa))^(1 / h) with z = (x - location) / scale. At h = -1, 0 and 1 it is the generalized logistic, extreme value and Pareto law."""
def Laplace(*, location: float, scale: float) -> Distribution:
    """The double exponential: f(x) = exp(-|x - location| / scale) / (2 scale)."""
def LnNormal(*, mean: float, sd: float) -> Distribution:
    """The lognormal law given by the mean and sd of X itself: log X is normal with variance v = log(1 + sd^2 / mean^2) and mean log(mean) - v / 2."""
def LogLogistic(*, scale: float, shape: float) -> Distribution:
    """log X is logistic: F(x) = 1 / (1 + (x / scale)^-shape)."""
def LogNormal(*, mean_log10: float = ..., sd_log10: float = ..., meanlog: float = ..., sdlog: float = ...) -> Distribution:
    """log10 X is normal: F(x) = Phi((log10(x) - mean_log10) / sd_log10)."""
def LogPearsonTypeIII(*, mean_log10: float, sd_log10: float, skew_log10: float) -> Distribution:
    """log10 X is PearsonTypeIII: the usual law of flood frequency in the United States."""
def LP3(*, mean_log10: float, sd_log10: float, skew_log10: float) -> Distribution:
    """log10 X is PearsonTypeIII: the usual law of flood frequency in the United States."""
def Logistic(*, location: float, scale: float) -> Distribution:
    """The logistic law: F(x) = 1 / (1 + exp(-(x - location) / scale))."""
def Lomax(*, scale: float, shape: float) -> Distribution:
    """A power law that starts at zero: F(x) = 1 - (1 + x / scale)^-shape."""
def NegativeBinomial(*, size: float, p: float = ..., shift: float = ..., mean: float = ...) -> Distribution:
    """Failures before success number size, which need not be whole: P(X = shift + k) = Gamma(size + k) / (Gamma(size) k!) p^size (1 - p)^k."""
def NoncentralT(*, df: float, noncentrality: float) -> Distribution:
    """X = (Z + noncentrality) / S, where Z is standard normal and df S^2 is chi-squared with df degrees of freedom."""
def Normal(*, mean: float, sd: float) -> Distribution:
    """The normal law: F(x) = Phi((x - mean) / sd)."""
def Pareto(*, scale: float, shape: float) -> Distribution:
    """A power law from scale upward: F(x) = 1 - (scale / x)^shape."""
def PearsonTypeIII(*, mean: float, sd: float, skew: float) -> Distribution:
    """A shifted gamma law, mirrored for negative skew: (4 / skew^2) (1 + skew z / 2) is gamma with shape 4 / skew^2, where z = (x - mean) / sd."""
def Pert(*, min: float, mode: float, max: float) -> Distribution:
    """A three-point estimate: the beta law on [min, max] with this mode and the mean (min + 4 mode + max) / 6."""
def PertPercentile(*, q05: float, q50: float, q95: float) -> Distribution:
    """The Pert whose 5%, 50% and 95% points are q05, q50 and q95, or the nearest to them by least squares if they are too skewed for any."""
def PertPercentileZ(*, q05: float, q50: float, q95: float) -> Distribution:
    """An uncertain probability: X = Phi(Y), where Y is the PertPercentile of the probits of q05, q50 and q95."""
def Poisson(*, rate: float, shift: float = ...) -> Distribution:
    """Counts of independent events: P(X = shift + k) = rate^k exp(-rate) / k!."""
def Rayleigh(*, scale: float) -> Distribution:
    """The length of a normal vector in the plane: F(x) = 1 - exp(-x^2 / (2 scale^2))."""
def SkewNormal(*, location: float, scale: float, shape: float) -> Distribution:
    """Azzalini's skewed normal law: f(x) = 2 phi(z) Phi(shape z) / scale with z = (x - location) / scale."""
def StudentT(*, location: float, scale: float, df: float) -> Distribution:
    """Student's t: f(x) is proportional to (1 + z^2 / df)^(-(df + 1) / 2) with z = (x - location) / scale."""
def Triangular(*, min: float, mode: float, max: float) -> Distribution:
    """A density that rises in a line from min to mode, and falls in a line to max."""
def TruncatedNormal(*, location: float, scale: float, min: float, max: float) -> Distribution:
    """The normal law with mean location and sd scale, given that min <= X <= max."""
def Uniform(*, min: float, max: float) -> Distribution:
    """Equal density from min to max."""
def UniformDiscrete(*, min: float, max: float) -> Distribution:
    """Equal mass on the whole numbers from min to max, both included."""
def VonMises(*, location: float, concentration: float) -> Distribution:
    """Angles from -pi to pi, whatever the location: f(x) = exp(concentration cos(x - location)) / (2 pi I0(concentration))."""
def Weibull(*, scale: float, shape: float) -> Distribution:
    """Lifetimes with a power-law hazard: F(x) = 1 - exp(-(x / scale)^shape)."""
def Categorical(*, p: ArrayLike) -> Distribution:
    """One of k classes, numbered from 0: P(X = i) = p[i]."""
