# Written by `make generated`.

Bernoulli <- function(..., p) {
  construct("Bernoulli", list(p = p), ...)
}

Beta <- function(..., alpha, beta) {
  construct("Beta", list(alpha = alpha, beta = beta), ...)
}

BetaBinomial <- function(..., alpha, beta, n) {
  construct("BetaBinomial", list(alpha = alpha, beta = beta, n = n), ...)
}

Binomial <- function(..., p, n, shift = 0) {
  construct("Binomial", list(p = p, n = n, shift = shift), ...)
}

Cauchy <- function(..., location, scale) {
  construct("Cauchy", list(location = location, scale = scale), ...)
}

ChiSquared <- function(..., df) {
  construct("ChiSquared", list(df = df), ...)
}

Deterministic <- function(..., value) {
  construct("Deterministic", list(value = value), ...)
}

Exponential <- function(..., location = 0, scale = NULL, rate = NULL) {
  construct("Exponential", list(location = location, scale = scale, rate = rate), ...)
}

GammaDistribution <- function(..., scale = NULL, shape, rate = NULL) {
  construct("Gamma", list(scale = scale, shape = shape, rate = rate), ...)
}

GeneralizedBeta <- function(..., alpha, beta, min, max) {
  construct("GeneralizedBeta", list(alpha = alpha, beta = beta, min = min, max = max), ...)
}

GeneralizedExtremeValue <- function(..., location, scale, kappa = NULL, xi = NULL) {
  construct("GeneralizedExtremeValue", list(location = location, scale = scale, kappa = kappa, xi = xi), ...)
}
GEV <- GeneralizedExtremeValue

GeneralizedLogistic <- function(..., location, scale, kappa) {
  construct("GeneralizedLogistic", list(location = location, scale = scale, kappa = kappa), ...)
}

GeneralizedNormal <- function(..., location, scale, kappa) {
  construct("GeneralizedNormal", list(location = location, scale = scale, kappa = kappa), ...)
}

GeneralizedPareto <- function(..., location, scale, kappa = NULL, xi = NULL) {
  construct("GeneralizedPareto", list(location = location, scale = scale, kappa = kappa, xi = xi), ...)
}
GPD <- GeneralizedPareto

Geometric <- function(..., p) {
  construct("Geometric", list(p = p), ...)
}

Gumbel <- function(..., location, scale) {
  construct("Gumbel", list(location = location, scale = scale), ...)
}

GumbelMin <- function(..., location, scale) {
  construct("GumbelMin", list(location = location, scale = scale), ...)
}

InverseChiSquared <- function(..., df, scale) {
  construct("InverseChiSquared", list(df = df, scale = scale), ...)
}

InverseGamma <- function(..., scale, shape) {
  construct("InverseGamma", list(scale = scale, shape = shape), ...)
}

InverseGaussian <- function(..., mean, shape) {
  construct("InverseGaussian", list(mean = mean, shape = shape), ...)
}

KappaFour <- function(..., location, scale, kappa, h) {
  construct("KappaFour", list(location = location, scale = scale, kappa = kappa, h = h), ...)
}

Laplace <- function(..., location, scale) {
  construct("Laplace", list(location = location, scale = scale), ...)
}

LnNormal <- function(..., mean, sd) {
  construct("LnNormal", list(mean = mean, sd = sd), ...)
}

LogLogistic <- function(..., scale, shape) {
  construct("LogLogistic", list(scale = scale, shape = shape), ...)
}

LogNormal <- function(..., mean_log10 = NULL, sd_log10 = NULL, meanlog = NULL, sdlog = NULL) {
  construct("LogNormal", list(mean_log10 = mean_log10, sd_log10 = sd_log10, meanlog = meanlog, sdlog = sdlog), ...)
}

LogPearsonTypeIII <- function(..., mean_log10, sd_log10, skew_log10) {
  construct("LogPearsonTypeIII", list(mean_log10 = mean_log10, sd_log10 = sd_log10, skew_log10 = skew_log10), ...)
}
LP3 <- LogPearsonTypeIII

Logistic <- function(..., location, scale) {
  construct("Logistic", list(location = location, scale = scale), ...)
}

Lomax <- function(..., scale, shape) {
  construct("Lomax", list(scale = scale, shape = shape), ...)
}

NegativeBinomial <- function(..., size, p = NULL, shift = 0, mean = NULL) {
  construct("NegativeBinomial", list(size = size, p = p, shift = shift, mean = mean), ...)
}

NoncentralT <- function(..., df, noncentrality) {
  construct("NoncentralT", list(df = df, noncentrality = noncentrality), ...)
}

Normal <- function(..., mean, sd) {
  construct("Normal", list(mean = mean, sd = sd), ...)
}

Pareto <- function(..., scale, shape) {
  construct("Pareto", list(scale = scale, shape = shape), ...)
}

PearsonTypeIII <- function(..., mean, sd, skew) {
  construct("PearsonTypeIII", list(mean = mean, sd = sd, skew = skew), ...)
}

Pert <- function(..., min, mode, max) {
  construct("Pert", list(min = min, mode = mode, max = max), ...)
}

PertPercentile <- function(..., q05, q50, q95) {
  construct("PertPercentile", list(q05 = q05, q50 = q50, q95 = q95), ...)
}

PertPercentileZ <- function(..., q05, q50, q95) {
  construct("PertPercentileZ", list(q05 = q05, q50 = q50, q95 = q95), ...)
}

Poisson <- function(..., rate, shift = 0) {
  construct("Poisson", list(rate = rate, shift = shift), ...)
}

Rayleigh <- function(..., scale) {
  construct("Rayleigh", list(scale = scale), ...)
}

SkewNormal <- function(..., location, scale, shape) {
  construct("SkewNormal", list(location = location, scale = scale, shape = shape), ...)
}

StudentT <- function(..., location, scale, df) {
  construct("StudentT", list(location = location, scale = scale, df = df), ...)
}

Triangular <- function(..., min, mode, max) {
  construct("Triangular", list(min = min, mode = mode, max = max), ...)
}

TruncatedNormal <- function(..., location, scale, min, max) {
  construct("TruncatedNormal", list(location = location, scale = scale, min = min, max = max), ...)
}

Uniform <- function(..., min, max) {
  construct("Uniform", list(min = min, max = max), ...)
}

UniformDiscrete <- function(..., min, max) {
  construct("UniformDiscrete", list(min = min, max = max), ...)
}

VonMises <- function(..., location, concentration) {
  construct("VonMises", list(location = location, concentration = concentration), ...)
}

Weibull <- function(..., scale, shape) {
  construct("Weibull", list(scale = scale, shape = shape), ...)
}

Categorical <- function(..., p) {
  construct("Categorical", list(p = numbers(p, "p")), ...)
}
