standard <- Normal(mean = 0, sd = 1)
two_normals <- dist_mixture(list(standard, Normal(mean = 6, sd = 2)), c(0.4, 0.6))

expect_refusal <- function(code, message) {
  testthat::expect_error(code, message, class = "mixwell_invalid")
}

expect_close <- function(found, wanted, tolerance = 1e-12) {
  testthat::expect_equal(found, wanted, tolerance = tolerance, ignore_attr = TRUE)
}
