test_that("attaching the package masks nothing", {
  defaults <- c("base", "stats", "graphics", "grDevices", "utils", "methods")
  taken <- c(unlist(lapply(defaults, getNamespaceExports)), ls("package:datasets"))
  expect_equal(intersect(getNamespaceExports("mixwell"), taken), character())
})

test_that("every family has a constructor", {
  wanted <- sub("^Gamma$", "GammaDistribution", distribution_names())
  expect_equal(setdiff(wanted, getNamespaceExports("mixwell")), character())
})

test_that("constructors take full names and report a bad value", {
  expect_true(GammaDistribution(shape = 2, rate = 0.5) == Distribution("gamma", c(2, 2)))
  expect_true(Distribution("Normal", c(sd = 1, mean = 0)) == standard)
  expect_equal(Binomial(n = 4L, p = 0.2)$parameters, c(p = 0.2, n = 4, shift = 0))
  expect_equal(mean(Categorical(p = 1)), 0)
  expect_refusal(Normal(0, 1), "full names: mean, sd")
  expect_refusal(Normal(mean = 0, sd = -1), "sd.*-1")
  expect_refusal(Normal(mean = NA, sd = 1), "mean")
  expect_refusal(Normal(mean = 1:2, sd = 1), "mean must be a number")
  expect_refusal(Normal(mean = factor(7), sd = 1), "factor")
  expect_refusal(standard$family <- "Gamma", "cannot be changed")
})

test_that("the four functions agree with R's own in every form", {
  x <- c(0.01, 1, 7, 900)
  d <- GammaDistribution(shape = 2.5, scale = 3)
  for (log in c(FALSE, TRUE)) {
    expect_close(ddist(x, d, log = log), dgamma(x, 2.5, scale = 3, log = log))
    for (lower in c(FALSE, TRUE)) {
      p <- pgamma(x, 2.5, scale = 3, lower.tail = lower, log.p = log)
      expect_close(pdist(x, d, lower.tail = lower, log.p = log) / p, rep(1, 4))
      expect_close(qdist(p[1:3], d, lower.tail = lower, log.p = log), x[1:3])
    }
  }
  expect_identical(pdist(d, x), pdist(x, d))
})

test_that("log probabilities reach beyond underflow and close to 1", {
  log_p <- c(-1e-200, -1e-20, -3, -700, -1e4, -1e100)
  d <- Exponential(scale = 2)
  expect_close(qdist(log_p, d, lower.tail = FALSE, log.p = TRUE) / log_p, rep(-2, 6))
  expect_close(qdist(pnorm(-200, log.p = TRUE), standard, log.p = TRUE), -200)
  expect_identical(qdist(c(-Inf, 0, NA), d, log.p = TRUE), c(0, Inf, NA))
})

test_that("log probabilities of counts lead back to the same count", {
  d <- Poisson(rate = 30)
  for (lower in c(FALSE, TRUE)) {
    k <- c(0:150, if (!lower) c(400, 5000))
    expect_equal(qdist(pdist(k, d, lower, TRUE), d, lower, TRUE), k)
  }
})

test_that("NA, NaN, emptiness, names and dimensions pass through", {
  for (f in list(ddist, pdist, qdist)) {
    expect_identical(is.nan(f(c(NA, NaN, 0.5), standard)), c(FALSE, TRUE, FALSE))
    expect_identical(f(NA, standard), NA_real_)
    expect_identical(is.nan(f(rep(c(NA, NaN), 9), standard)), rep(c(FALSE, TRUE), 9))
    expect_identical(f(numeric(), standard), numeric())
    expect_named(f(c(a = 0.1), standard), "a")
    expect_equal(dim(f(matrix(0.5, 2, 3), standard)), 2:3)
    expect_refusal(f(factor(1), standard), "real numbers")
    expect_refusal(f("1", standard), "real numbers")
  }
  expect_warning(expect_identical(qdist(c(0.5, 2, NA), standard), c(0, NaN, NA)), "NaNs produced")
  expect_refusal(pdist(1, standard, lower.tail = NA), "TRUE or FALSE")
  expect_refusal(pdist(1, standard, upper = TRUE), "unused argument upper")
  expect_identical(is.nan(probability(standard, c(NA, NaN), 1)), c(FALSE, TRUE))
})

test_that("set.seed governs unseeded draws, and a seed leaves R's generator alone", {
  set.seed(1)
  first <- rdist(5, two_normals)
  expect_false(identical(rdist(5, two_normals), first))
  set.seed(1)
  expect_identical(simulate(two_normals, 5), first)
  state <- .Random.seed
  expect_identical(rdist(3, standard, seed = 7), rdist(9, standard, seed = 7)[1:3])
  expect_identical(.Random.seed, state)
  expect_length(rdist(0, standard), 0)
  expect_length(rdist(c(5, 5), standard), 2)
  expect_refusal(rdist(-1, standard), "whole number")
  expect_refusal(rdist(1e13, standard), "at most")
})

test_that("a family's functions behave as R's own", {
  normal <- dpqr("normal")
  expect_close(normal$d(1:4, mean = 0:1, sd = 2, log = TRUE), dnorm(1:4, 0:1, 2, log = TRUE))
  expect_close(normal$p(1, 0, 1:3, lower.tail = FALSE), pnorm(1, 0, 1:3, lower.tail = FALSE))
  expect_identical(normal$q(numeric(), mean = 0:1, sd = 1), numeric())
  expect_identical(normal$d(1, mean = NA, sd = 1), NA_real_)
  expect_warning(expect_identical(normal$d(1:2, mean = 0, sd = -1), c(NaN, NaN)), "sd")
  expect_refusal(normal$d(1, mean = 0), "sd")
  expect_identical(normal$r(4, 0, 1, seed = 1), rdist(4, standard, seed = 1))
  expect_close(normal$r(2, mean = c(0, 100), sd = 1e-9), c(0, 100), 1e-8)
  binomial <- dpqr("Binomial")
  expect_equal(binomial$q(0.9, p = 0.3, n = 12), qbinom(0.9, 12, 0.3))
  expect_length(binomial$r(5, p = 0.3, n = 12), 5)
  expect_identical(dpqr(two_normals)$p(1, log.p = TRUE), pdist(1, two_normals, log.p = TRUE))
})

test_that("summaries and other functions match closed forms", {
  d <- Exponential(scale = 2)
  expect_close(moments(d), c(2, 2 * log(2), 0, 2, 2, 9, 0, Inf))
  expect_close(c(mean(d), variance(d), median(d), entropy(d)), c(2, 4, 2 * log(2), 1 + log(2)))
  expect_close(linear_moments(d), c(2, 1, 1 / 3, 1 / 6))
  expect_close(linear_moments(1:5), c(3, 1, 0, 0))
  expect_close(c(hazard(d, 5), cumulative_hazard(d, 5), return_level(d, exp(3))), c(0.5, 2.5, 6))
  expect_close(probability(d, 0, c(2, Inf)), c(1 - exp(-1), 1))
  expect_close(log_likelihood(d, c(1, 3), weights = c(2, 1)), -3 * log(2) - 2.5)
  expect_close(c(pmf(d, 1), pmf(Poisson(rate = 1), 0)), c(0, exp(-1)))
  expect_close(moments(1 - d / 4)[c("mean", "sd")], c(0.5, 0.5))
  expect_refusal(d + d, "shifted or scaled")
  expect_output(print(d), "Exponential")
  expect_output(print(summary(two_normals)), "Mixture")
})

test_that("composites match closed forms", {
  joint <- cbind(0.4 * dnorm(2:3), 0.6 * dnorm(2:3, 6, 2))
  expect_close(posterior(two_normals, 2:3), joint / rowSums(joint))
  expect_identical(classify(two_normals, c(0, NA, 9)), c(1L, NA, 2L))
  expect_true(two_normals$components[[1]] == standard)
  expect_equal(c(two_normals$weights, two_normals$zero_weight), c(0.4, 0.6, 0))
  drawn <- rdist(50, dist_mixture(c(standard, standard + 99), c(0.5, 0.5)), 1, labels = TRUE)
  expect_identical(drawn$labels, 1L + (drawn$x > 50))
  expect_close(
    distances(dist_mixture(c(standard, standard + 2), 1:2 / 3))[1, 2],
    2 * pnorm(1) - 1,
    1e-9
  )

  one <- Poisson(rate = 1)
  inflated <- dist_mixture(list(one), 1, zero_inflated = TRUE, zero_weight = 0.5)
  expect_close(posterior(inflated, 0), c(exp(-1), 1) / (1 + exp(-1)))
  expect_close(ddist(0:5, dist_convolution(list(one, one))), dpois(0:5, 2))
  expect_close(ddist(0:5, dist_compound(one, Bernoulli(p = 0.5))), dpois(0:5, 0.5))
  expect_close(mean(dist_truncated(standard, min = 0)), sqrt(2 / pi))
  expect_close(pdist(0, dist_competing_risks(c(standard, standard), FALSE)), 0.25)
  both <- dist_competing_risks(
    c(standard, standard),
    FALSE,
    "CorrelationMatrix",
    diag(0.5, 2) + 0.5
  )
  expect_close(pdist(0, both), 1 / 3, 1e-9)
  expect_close(pdist(0, dist_spliced(standard, Exponential(scale = 1), 0, 0.2)), 0.8)
  expect_close(pdist(1.5, dist_empirical(1:2, c(0.2, 0.6), "None")), 0.4)
  kde <- dist_kde(c(1, 2, 4), bandwidth = 0.5)
  expect_close(c(kde$bandwidth, ddist(2, kde)), c(0.5, mean(dnorm(2, c(1, 2, 4), 0.5))))
  expect_refusal(dist_mixture(standard, 1), "list of distributions")
})

test_that("each point may have its own parameters", {
  gamma <- dpqr("Gamma")
  x <- c(a = 0.5, b = 2, c = NA, d = 7)
  shape <- c(1.5, 4)
  expect_equal(gamma$d(x, shape = shape, rate = 2, log = TRUE), dgamma(x, shape, 2, log = TRUE))
  p <- gamma$p(x, shape = shape, scale = 3, lower.tail = FALSE, log.p = TRUE)
  expect_equal(p, pgamma(x, shape, scale = 3, lower.tail = FALSE, log.p = TRUE))
  expect_equal(gamma$q(p, shape = shape, scale = 3, lower.tail = FALSE, log.p = TRUE), x)
  expect_warning(y <- gamma$q(c(0.5, 2), shape = 1, scale = 1), "from 0 to 1")
  expect_equal(y, c(log(2), NaN))
  expect_warning(y <- gamma$p(1, shape = c(1, -1, NA), scale = 1), "shape must be positive")
  expect_identical(is.nan(y), c(FALSE, TRUE, FALSE))
  expect_true(is.na(y[3]))
  expect_error(gamma$d(1, shape = shape), "missing scale")
  expect_equal(gamma$d(1, shape = matrix(1:4, 2), scale = 1), dgamma(1, 1:4))
  expect_identical(gamma$r(2, shape = numeric(), scale = 1), c(NA_real_, NA_real_))
  expect_error(gamma$r(1e12, shape = 1, scale = 1), "at most")
  draws <- dpqr("Normal")$r(4000, mean = c(0, 100), sd = 1, seed = 1) - c(0, 100)
  expect_gt(ks.test(draws, pnorm)$p.value, 0.001)
  expect_identical(dpqr("Categorical")$d(0:1, p = c(0.25, 0.75)), c(0.25, 0.75))
})

test_that("a count over a whole number has its atoms at the quotients", {
  expect_equal(ddist(0:10 / 10, Binomial(n = 10, p = 0.3) / 10), dbinom(0:10, 10, 0.3))
})
