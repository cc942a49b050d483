through_rds <- function(x, ...) {
  path <- tempfile()
  on.exit(unlink(path))
  saveRDS(x, path, ...)
  readRDS(path)
}

x <- rdist(80, two_normals, seed = 2)
objects <- list(
  two_normals,
  dist_kde(x),
  MultivariateNormal(colMeans(faithful), cov(faithful)),
  fit_mle(model_mixture(c("Normal", "Normal")), Observations(x, right_censored = x > 8)),
  fit_mle(model_mixture(rep("MultivariateNormal", 2), faithful))
)

test_that("objects survive JSON and RDS in both of its versions", {
  for (object in objects) {
    for (copy in list(
      from_json(to_json(object)),
      through_rds(object),
      through_rds(object, version = 2)
    )) {
      expect_identical(fingerprint(copy), fingerprint(object))
      expect_identical(summary(copy), summary(object))
    }
    expect_identical(through_rds(object), object)
  }
  model <- through_rds(objects[[4]]$model)
  expect_identical(coef(fit_mle(model)), coef(objects[[4]]))
})

test_that("what earlier releases saved still opens", {
  for (path in Sys.glob(test_path("saved", "*.rds"))) {
    saved <- readRDS(path)
    expect_identical(vapply(saved$objects, to_json, ""), saved$json)
    expect_true(
      model_distribution(saved$model, coef(saved$objects[[4]])) == saved$objects[[4]]$distribution
    )
  }
})

test_that("damaged objects and text give errors", {
  expect_refusal(from_json("{"), "not valid JSON")
  handle <- structure("[]", class = "mixwell_handle")
  expect_refusal(
    pdist(1, structure(list(handle), class = class(standard))),
    "not written by mixwell"
  )
  expect_refusal(pdist(1, structure(list(), class = class(standard))), "needs a distribution")
})

test_that("the glue protects what it allocates", {
  gctorture(TRUE)
  on.exit(gctorture(FALSE))
  copy <- unserialize(serialize(standard, NULL))
  found <- c(pdist(0, copy), rdist(1, copy, seed = 1))
  gctorture(FALSE)
  expect_identical(found, c(0.5, rdist(1, standard, seed = 1)))
})
