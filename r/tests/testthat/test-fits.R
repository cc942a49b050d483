x <- rdist(200, two_normals, seed = 1)
mixture <- model_mixture(c("Normal", "Normal"))

test_that("R's generics give a normal fit's closed forms", {
  fit <- fit_mle(model_univariate("Normal", x))
  sd <- sqrt(mean((x - mean(x))^2))
  expect_equal(coef(fit), c(mean = mean(x), sd = sd))
  expect_close(vcov(fit), diag(sd^2 / c(200, 400)), 1e-8)
  expect_equal(dimnames(vcov(fit)), rep(list(c("mean", "sd")), 2))
  line <- lm(x ~ 1)
  expect_close(
    c(logLik(fit), AIC(fit), BIC(fit), nobs(fit)),
    c(logLik(line), AIC(line), BIC(line), 200)
  )
  expect_close(BIC(fit, line)$BIC, rep(BIC(line), 2))
  expect_equal(rownames(BIC(fit, line)), c("fit", "line"))
  expect_equal(confint(fit, "mean", 0.9, method = "delta"), confint.default(fit, "mean", 0.9))
  expect_close(quantile(fit, 0.9), qnorm(0.9, mean(x), sd), 1e-8)
  expect_close(predict(fit), dnorm(x, mean(x), sd), 1e-8)
  expect_close(predict(fit, 10, "return_level"), quantile(fit, 0.9))
  expect_close(unlist(quantile_interval(fit, 0.5)[3:4]), confint(fit, "mean"), 1e-6)
  expect_close(
    goodness_of_fit(fit)$kolmogorov_smirnov,
    ks.test(x, pnorm, mean(x), sd)$statistic,
    1e-8
  )
  expect_equal(dim(simulate(fit, 3, seed = 1)), c(200, 3))
  expect_equal(coef(summary(fit))[, "Estimate"], coef(fit))
  expect_output(print(fit), "200 observations: converged")
  expect_output(print(summary(fit)), "Status")
})

test_that("tidy and glance work alone and through generics", {
  fit <- fit_mle(mixture, x)
  expect_named(
    tidy(fit, conf.int = TRUE),
    c("term", "estimate", "std.error", "conf.low", "conf.high")
  )
  expect_equal(glance(fit)[c("BIC", "df")], data.frame(BIC = fit$bic, df = 5L))
  skip_if_not_installed("generics")
  expect_identical(generics::tidy(fit), tidy(fit))
  expect_identical(generics::glance(fit), glance(fit))
})

test_that("options, starts and rebuilt distributions work", {
  fit <- fit_mle(model_mixture(c("Normal", "Normal"), x, fixed = c(mean_1 = 0), shared = "sd"))
  expect_equal(coef(fit)[c("mean_1", "sd_1")], c(mean_1 = 0, sd_1 = coef(fit)[["sd_2"]]))
  expect_true(model_distribution(fit$model, fit$model$spec$parameter_values) == fit$distribution)
  expect_identical(fit$model$parameter_names, fit$parameter_names)
  expect_identical(fit[["parameters"]], coef(fit))
  best <- fit_mle(mixture, x)
  expect_close(coef(fit_mle(mixture, x, start = two_normals)), coef(best), 1e-7)
  expect_close(coef(fit_mle(mixture, data.frame(x), start = c(weight_1 = 0.4))), coef(best), 1e-7)
  other <- fit_mle(model_mixture(rep("Normal", 3)), x)$local_maxima[[1]]
  expect_close(log_likelihood(other$distribution, x), other$log_likelihood)
  expect_refusal(model_mixture("Normal", fix = c(sd = 1)), "unknown option 'fix'")
})

test_that("censored data give the exponential's closed form", {
  time <- c(2, 3, 5, 8, 8)
  dead <- c(1, 1, 1, 0, 0)
  scale_of <- function(data) fit_distribution("Exponential", data)$parameters[["scale"]]
  expect_close(scale_of(Observations(time, right_censored = !dead)), 26 / 3, 1e-8)
  expect_close(scale_of(observed_intervals(time, ifelse(dead, time, Inf))), 26 / 3, 1e-8)
  expect_close(scale_of(Observations(time, truncated_below = 1)), 21 / 5, 1e-8)
  skip_if_not_installed("survival")
  expect_close(scale_of(survival::Surv(time, dead)), 26 / 3, 1e-8)
  expect_close(scale_of(survival::Surv(rep(1, 5), time, dead)), 21 / 3, 1e-8)
  ranges <- survival::Surv(c(NA, 1, 2, 4, 3), c(1, 3, 2, NA, 9), type = "interval2")
  for (data in list(ranges, survival::Surv(time, dead, type = "left"))) {
    expect_close(scale_of(data), exp(coef(survival::survreg(data ~ 1, dist = "exponential"))), 1e-6)
  }
})

test_that("errors are conditions in R's terms", {
  expect_refusal(fit_mle(mixture, c(1, NA, x)), "position 2;")
  expect_equal(fit_mle(model_univariate("Normal", missing = "drop"), c(1, NA, x))$n_missing, 1)
  expect_refusal(fit_mle(model_univariate("Gamma"), c(0, 1, 2, 5)), "zero_inflated=TRUE")
  expect_refusal(fit_mle(mixture, as.Date("2000-01-01") + 1:20), "Date")
  expect_refusal(fit_mle(mixture, faithful), "one column")
  expect_refusal(fit_mle(mixture), "no data")
  expect_error(fit_mle(mixture, x, max_iterations = 1), "converge", class = "mixwell_fit_error")
})

test_that("compare ranks candidates, and the ratio test tells them apart", {
  ranking <- compare(x, list("Normal", c("Gumbel", "GumbelMin")))
  expect_equal(nrow(ranking$table), 3)
  expect_false(is.unsorted(ranking$table$bic))
  expect_identical(coef(ranking$best), coef(fit_mle(mixture, x)))
  expect_output(print(ranking), "akaike_weight")
  expect_equal(
    likelihood_ratio_test(ranking$fits[[3]], ranking$best, replicates = 19)$p_value,
    0.05
  )
})

test_that("long work can be interrupted, and the engine then goes on", {
  fit <- fit_mle(mixture, x)
  signal <- sprintf("sleep 0.5; kill -INT %d", Sys.getpid())
  outcome <- tryCatch(
    {
      system(paste0("(", signal, ") &"))
      confint(fit, method = "bootstrap", replicates = 1e6)
    },
    interrupt = function(condition) "interrupted"
  )
  expect_identical(outcome, "interrupted")
  expect_identical(coef(fit_mle(mixture, x)), coef(fit))
})
