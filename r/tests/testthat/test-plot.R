waiting <- fit_mle(model_mixture(c("Normal", "Normal"), faithful$waiting))

# The result of drawing, and the text that reached the page.
drawn <- function(code) {
  file <- tempfile(fileext = ".pdf")
  grDevices::pdf(file, compress = FALSE, useKerning = FALSE)
  figure <- tryCatch(code, finally = grDevices::dev.off())
  page <- grep(" Tj$", readLines(file, warn = FALSE), value = TRUE, useBytes = TRUE)
  c(figure, list(text = sub(".* Tm \\((.*)\\) Tj$", "\\1", page)))
}

layers_of <- function(figure, kind, role) {
  Filter(function(layer) layer$kind == kind && layer$role == role, figure$panels[[1]]$layers)
}

test_that("a fit shows four panels and leaves the device as it was", {
  figure <- drawn({
    before <- par(c("mfrow", "mar", "cex", "oma"))
    expect_silent(figure <- plot(waiting, name = "Minutes", main = "Geyser"))
    expect_identical(par(names(before)), before)
    figure
  })
  titles <- c("Density", "Q-Q plot", "P-P plot", "Frequency curve", "Geyser", "Minutes", "95% band")
  expect_true(all(titles %in% figure$text))
})

test_that("the numbers are those of R's own functions", {
  line <- layers_of(drawn(plot(two_normals)), "line", "law")[[1]]
  expect_close(line$y, 0.4 * dnorm(line$x) + 0.6 * dnorm(line$x, 6, 2))
  points <- layers_of(drawn(plot_qq(precip)), "points", "data")[[1]]
  expect_close(points$x, qnorm(ppoints(precip)))
  expect_close(points$y, sort(precip))
  edges <- seq(40.5, 100.5, 5)
  bars <- layers_of(drawn(plot_histogram(faithful$waiting, bins = edges)), "bars", "data")[[1]]
  expect_close(bars$y, hist(faithful$waiting, edges, plot = FALSE)$density)
})

test_that("censored data are drawn by the Kaplan-Meier estimate", {
  skip_if_not_installed("survival")
  times <- survival::Surv(survival::lung$time, survival::lung$status)
  figure <- drawn(plot(fit_mle(model_univariate("Weibull", times)), "sf"))
  steps <- layers_of(figure, "line", "data")[[1]]
  at <- c(100.5, 300.5, 600.5)
  wanted <- summary(survival::survfit(times ~ 1), at)$surv
  expect_close(steps$y[findInterval(at, steps$x)], wanted)
  expect_true("Right-censored" %in% figure$text)
})

test_that("classes and variables count from 1", {
  counts <- dist_mixture(list(Poisson(rate = 2), Poisson(rate = 9)), c(0.4, 0.6))
  draws <- rdist(200, counts, seed = 1, labels = TRUE)
  bars <- layers_of(drawn(plot_by_component(draws$x, draws$labels, counts)), "bars", "data")
  expect_close(sum(bars[[1]]$y), mean(draws$labels == 1))
  joint <- fit_mle(model_multivariate("MultivariateNormal", faithful))
  expect_equal(chart(joint, variables = 2:1)$panels[[1]]$x$label, "waiting")
  expect_true("Given eruptions = 2" %in% drawn(plot_conditional(joint, c(eruptions = 2)))$text)
  expect_true("Joint density" %in% drawn(plot(joint))$text)
  expect_true("30 draws" %in% drawn(plot_scatter(faithful, joint, draws = 30))$text)
})

test_that("laws are overlaid, added and ranked", {
  both <- list(two = waiting, kernel = dist_kde(faithful$waiting))
  expect_true(all(names(both) %in% drawn(plot_overlay(both, lty = 2))$text))
  added <- drawn({
    plot(standard, xlim = c(-9, 9))
    lines(Normal(mean = 1, sd = 1))
  })
  line <- layers_of(added, "line", "law")[[1]]
  expect_close(c(line$series, range(line$x)), c(1, -9, 9))
  ranking <- compare(faithful$eruptions, c("Normal", "Gamma"))
  expect_true(all(ranking$table$model %in% drawn(plot(ranking, "ranking"))$text))
  expect_true(ranking$table$model[1] %in% drawn(plot(ranking, top = 1))$text)
})

test_that("bad requests are refused", {
  expect_refusal(plot(standard, "violin"), "kind must be one of")
  expect_refusal(plot(standard, colour = "red"), "no option 'colour'")
  expect_refusal(plot_overlay(list(standard, 3)), "a distribution is needed")
})
