pair <- MultivariateNormal(c(a = 0, b = 0), matrix(c(1, 1, 1, 4), 2))

test_that("a bivariate normal matches closed forms", {
  expect_close(ddist(c(0, 0), pair), 1 / (2 * pi * sqrt(3)))
  expect_close(c(pdist(c(0, 0), pair), pdist(c(0, 0), pair, lower.tail = FALSE)), c(1, 1) / 3)
  expect_close(any_exceeds(pair, c(0, 0)), 2 / 3)
  expect_close(probability(pair, c(0, -Inf), rbind(c(Inf, 0), c(Inf, Inf))), c(1 / 6, 1 / 2))
  expect_close(
    mahalanobis_distance(pair, c(1, 3))^2,
    mahalanobis(c(1, 3), c(0, 0), covariance(pair))
  )
  expect_true(marginal(pair, 2) == Normal(mean = 0, sd = 2))
  expect_close(conditional(pair, c(a = 2))$parameters, c(2, sqrt(3)))
  expect_true(conditional(pair, c("1" = 2)) == conditional(pair, list(a = 2)))
  expect_equal(mean(pair), c(a = 0, b = 0))
  expect_equal(correlation(pair)["a", "b"], 0.5)
  expect_refusal(marginal(pair, 0), "from 1 to 2")
})

test_that("rows are points, and labelled columns are matched by name", {
  x <- rdist(4, pair, seed = 1)
  expect_equal(colnames(x), c("a", "b"))
  expect_identical(ddist(data.frame(id = letters[1:4], x[, 2:1]), pair), ddist(unname(x), pair))
  expect_identical(ddist(x[2, 2:1], pair), ddist(x, pair)[2])
  expect_identical(is.nan(pdist(rbind(c(NA, 1), c(NaN, 1)), pair)), c(FALSE, TRUE))
  expect_length(ddist(x[0, ], pair), 0)
  expect_refusal(ddist(1:3, pair), "each of 2 variables")
  expect_refusal(ddist(cbind(a = 1, c = 2), pair), "lacks b")
})

test_that("products, copulas and their mixtures work", {
  margins <- list(a = standard, b = Exponential(scale = 1))
  product <- dist_independent(margins)
  expect_close(pdist(c(0, 1), product), 0.5 * pexp(1))
  copula <- dist_gaussian_copula(margins, 0.5)
  expect_close(pdist(c(0, log(2)), copula), 1 / 3)
  expect_equal(copula$score_correlation[1, 2], 0.5)
  both <- dist_mixture(list(pair, product), c(0.5, 0.5))
  expect_identical(classify(both, rbind(c(0, -1), c(0, 0.1), NA)), c(1L, 2L, NA))
  expect_close(posterior(both, c(0, -1)), c(1, 0))
})

test_that("sample statistics and fits agree with R's own", {
  expect_equal(covariance(faithful), cov(faithful))
  expect_equal(correlation(faithful$waiting, faithful$eruptions), cor(faithful)[1, 2])
  fit <- fit_mle(model_multivariate("MultivariateNormal", faithful))
  expect_equal(mean(fit$distribution), colMeans(faithful))
  expect_close(fit$standard_errors[1:2], sqrt(diag(cov(faithful)) * 271) / 272, 1e-6)
  expect_equal(confint(fit), confint.default(fit))
  expect_close(log_likelihood(fit, faithful), sum(log(predict(fit))))
  expect_true(model_distribution(fit$model, coef(fit)) == fit$distribution)
  expect_equal(dim(simulate(fit, 2, seed = 1)$sim_2), c(272, 2))
  expect_output(print(summary(fit)), "waiting")
  expect_equal(compare(faithful, "full")$table$components, 2:1)
  expect_refusal(fit_mle(model_multivariate("MultivariateNormal", iris)), "Species")
})

test_that("models take a family for each column", {
  x <- rdist(300, dist_independent(list(Poisson(rate = 2), Poisson(rate = 9))), seed = 1)
  expect_close(
    mean(fit_mle(model_multivariate(c("Poisson", "Poisson"), x))$distribution),
    colMeans(x),
    1e-8
  )
  expect_equal(fit_mle(model_mixture(rep(list(c("Poisson", "Poisson")), 2), x))$n_free, 5)
  margins <- list("Normal", model_univariate("Normal"))
  fit <- fit_mle(model_multivariate("GaussianCopula", faithful, margins = margins))
  expect_close(fit$distribution$score_correlation, cor(faithful), 1e-6)
})
