# Distributions built from other distributions or from data.

laws <- function(items, name) {
  if (!is.list(items) || has_law(items)) {
    refuse(name, " must be a list of distributions")
  }
  lapply(unname(items), as_law)
}

dist_truncated <- function(d, min = -Inf, max = Inf) {
  build(list(family = "TruncatedDistribution", parent = as_law(d), min = min, max = max))
}

dist_mixture <- function(components, weights, zero_inflated = FALSE, zero_weight = 0) {
  parts <- list(components = laws(components, "components"), weights = numbers(weights, "weights"))
  if (!any(vapply(parts$components, is_joint, NA))) {
    return(build(c(
      parts,
      list(family = "Mixture", zero_inflated = zero_inflated, zero_weight = zero_weight)
    )))
  }
  if (!isFALSE(zero_inflated) || !isTRUE(zero_weight == 0)) {
    refuse("zero inflation is for one variable; add a component of point masses")
  }
  build_joint(c(parts, family = "MultivariateMixture"))
}

distances <- function(d) square(ask(univariate(d), "distances"))

dist_competing_risks <- function(
  components,
  minimum_of = TRUE,
  dependency = "Independent",
  correlation = NULL
) {
  build(list(
    family = "CompetingRisks",
    components = laws(components, "components"),
    minimum_of = minimum_of,
    dependency = dependency,
    correlation = square_matrix(correlation, NULL, "correlation")
  ))
}

dist_empirical <- function(x, p = NULL, p_transform = "NormalZ", p_descending = FALSE) {
  build(list(
    family = "Empirical",
    x = numbers(x, "x"),
    p = numbers(p, "p"),
    p_transform = p_transform,
    p_descending = p_descending
  ))
}

dist_kde <- function(
  data,
  kernel = "Gaussian",
  bandwidth = NULL,
  bounded_by_data = TRUE,
  weights = NULL,
  bounds = NULL
) {
  build(list(
    family = "KernelDensity",
    data = numbers(data, "data"),
    kernel = kernel,
    bandwidth = bandwidth,
    bounded_by_data = bounded_by_data,
    weights = numbers(weights, "weights"),
    bounds = numbers(bounds, "bounds")
  ))
}

dist_convolution <- function(components) {
  build(list(family = "Convolution", components = laws(components, "components")))
}

dist_compound <- function(count, term) {
  build(list(family = "Compound", count = as_law(count), term = as_law(term)))
}

dist_spliced <- function(body, tail, threshold, tail_weight = NULL) {
  build(list(
    family = "Spliced",
    body = as_law(body),
    tail = as_law(tail),
    threshold = threshold,
    tail_weight = tail_weight
  ))
}
