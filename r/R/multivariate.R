# Distributions of several variables.

MultivariateNormal <- function(mean, covariance, names = NULL) {
  labels <- names(mean) %or% colnames(covariance)
  build_joint(list(
    family = "MultivariateNormal",
    mean = numbers(mean, "mean"),
    covariance = square_matrix(covariance, labels, "covariance"),
    names = listed(names %or% labels)
  ))
}

dist_independent <- function(margins, names = NULL) {
  build_joint(list(
    family = "Independent",
    margins = laws(margins, "margins"),
    names = listed(names %or% names(margins))
  ))
}

dist_gaussian_copula <- function(margins, correlation, names = NULL) {
  names <- names %or% names(margins)
  build_joint(list(
    family = "GaussianCopula",
    margins = laws(margins, "margins"),
    names = listed(names),
    correlation = square_matrix(correlation, names, "correlation")
  ))
}

# NA for each point that holds one.
with_missing_points <- function(y, points) {
  if (anyNA(y)) {
    for (x in points) {
      y[rowSums(is.na(x) & !is.nan(x)) > 0] <- NA
    }
  }
  y
}

joint_at <- function(d, name, x) {
  points <- joint_points(d, x)
  out <- ask(
    d,
    "at",
    `function` = name,
    x = as_array(points),
    by_columns = TRUE,
    .fill = c(out = nrow(points))
  )
  with_missing_points(out[[1]], list(points))
}

mahalanobis_distance <- function(d, x) joint_at(multivariate(d), "mahalanobis", x)

box <- function(d, limits, log, tolerance = 1e-5, return_error = FALSE, any = FALSE) {
  if (flag(log, "log")) {
    refuse("several variables have no log probability; take log() of the result")
  }
  ends <- Map(joint_points, list(d), limits, names(limits))
  n <- Reduce(common_length, vapply(ends, nrow, 0))
  ends <- lapply(ends, function(end) if (nrow(end) == n) end else end[rep(1, n), , drop = FALSE])
  rows <- stats::setNames(lapply(ends, function(end) as_array(row_by_row(end))), names(limits))
  found <- ask(
    d,
    "box",
    lower = rows$lower,
    upper = rows$upper,
    any = any,
    tolerance = tolerance,
    .fill = c(out = n, errors = n)
  )
  out <- with_missing_points(found[[1]], ends)
  if (flag(return_error, "return_error")) {
    return(structure(out, error = found[[2]]))
  }
  if (!found[[3]]) {
    worst <- format(max(found[[2]], na.rm = TRUE), digits = 2)
    warning(
      "the largest lattice leaves an error of up to ",
      worst,
      "; pass a larger tolerance",
      call. = FALSE
    )
  }
  out
}

any_exceeds <- function(d, x, tolerance = 1e-5, return_error = FALSE) {
  box(multivariate(d), list(lower = x), FALSE, tolerance, return_error, any = TRUE)
}

# The engine counts variables from 0.
positions <- function(d, variables) {
  known <- d$names %or% paste0("x", seq_len(d$ndim))
  found <- if (is.character(variables)) match(variables, known) else NA
  found <- ifelse(
    rep_len(is.na(found), length(variables)),
    match(variables, seq_len(d$ndim)),
    found
  )
  if (anyNA(found) || is.logical(variables)) {
    refuse(
      "there is no variable '",
      variables[is.na(found)][1],
      "'; use a position from 1 to ",
      d$ndim,
      " or one of ",
      toString(known)
    )
  }
  as.list(found - 1L)
}

marginal <- function(d, variables) {
  d <- multivariate(d)
  build_either(ask(d, "marginal", variables = positions(d, variables)))
}

conditional <- function(d, given) {
  d <- multivariate(d)
  given <- by_name(given, "given")
  values <- numbers(unlist(given) %or% numeric(), "the given values")
  build_either(ask(d, "conditional", variables = positions(d, names(given)), values = values))
}

matrix_of <- function(statistic, x, y, weights, ...) {
  if (has_law(x)) {
    d <- multivariate(x)
    return(square(ask(d, statistic), d$names))
  }
  if (!is.null(y)) {
    x <- list(x = unclass(numbers(x, "x")), y = unclass(numbers(y, "y")))
    if (length(x$x) != length(x$y)) refuse("x has ", length(x$x), " values and y has ", length(x$y))
  }
  data <- cases(x, weights)
  found <- square(engine(paste0("sample_", statistic), data = data, ...), texts(data[["names"]]))
  if (is.null(y)) found else found[1, 2]
}

covariance <- function(x, y = NULL, weights = NULL, ddof = 1, missing = "raise") {
  matrix_of("covariance", x, y, weights, ddof = ddof, missing = missing)
}

correlation <- function(x, y = NULL, weights = NULL, missing = "raise") {
  matrix_of("correlation", x, y, weights, missing = missing)
}
