gev <- model_univariate("GEV")
rows <- matrix(rdist(120, GEV(location = 100, scale = 30, xi = 0.1), seed = 1), 3)
long <- data.frame(site = factor(c("02", "01", "02")), kind = c("a", "a", NA), peak = c(rows))

test_that("every layout gives the bits of fit_mle", {
  wanted <- t(apply(rows, 1, function(x) coef(fit_mle(gev, x))))
  series <- lapply(1:3, function(i) rows[i, ])
  tables <- list(
    fit_many(gev, long, "peak", c("site", "kind")),
    fit_many(gev, rows),
    fit_many(gev, series),
    fit_many(gev, as.data.frame(t(rows))),
    fit_many(gev, lapply(series, Observations))
  )
  for (table in tables) {
    expect_identical(as.matrix(table[colnames(wanted)]), wanted)
  }
  expect_equal(tables[[1]][1:2], long[1:3, 1:2])
  expect_true(model_distribution(gev, tables[[2]][2, ]) == fit_distribution("GEV", rows[2, ]))
})

test_that("weights, censoring, candidates and intervals reach the engine", {
  long$count <- rep(1:2, each = 60)
  long$over <- long$peak > 180
  table <- fit_many(
    list(gev, model_univariate("Uniform")),
    long,
    "peak",
    "site",
    quantiles = 0.99,
    level = 0.9,
    weights = "count",
    right_censored = "over"
  )
  data <- with(long[long$site == "01", ], Observations(peak, count, right_censored = over))
  wanted <- quantile_interval(fit_mle(gev, data), 0.99, 0.9)
  expect_identical(
    unname(unlist(table[2, c("q0.99", "q0.99_lower", "q0.99_upper")])),
    unname(unlist(wanted[-1]))
  )
  expect_equal(fit_many(gev, rows, weights = rep(2, 40))$nobs, rep(80, 3))
  best <- fit_many(NULL, rows, max_components = 1)$model[1]
  expect_identical(best, compare(rows[1, ], max_components = 1)$table$model[1])
})

test_that("a bad record fails alone", {
  records <- list(numeric(), rep(1, 9), 1, NA, c(1:9, Inf), c(NA, rows[1, ]))
  table <- fit_many(gev, records)
  expect_equal(table$status == "converged", 1:6 == 6)
  expect_equal(table$n_missing, c(0, 0, 0, 1, 0, 1))
  expect_match(table$message[5], "position 10")
  expect_equal(nrow(fit_many(gev, long[0, ], "peak", "site")), 0)
  expect_equal(nrow(fit_many(gev, rows[1, , drop = FALSE])), 1)
})

test_that("mistakes are named, and keys keep their names", {
  expect_refusal(fit_many(gev, long, "flow", "site"), "'flow'")
  expect_refusal(fit_many(gev, long), "record site.*factor")
  expect_refusal(fit_many(gev, rows[1, ]), "fit_mle")
  names(long)[1] <- "location"
  expect_true("fit_location" %in% names(fit_many(gev, long, "peak", "location")))
  expect_match(
    capture.output(invisible(fit_many(gev, rows, progress = TRUE)), type = "message"),
    "100%"
  )
})
