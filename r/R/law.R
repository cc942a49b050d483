# What laws of one and of several variables have in common.

# From a description, a handle or a law.
build <- function(description) {
  built <- engine("build", distribution = description)
  class(built) <- c("mixwell_distribution", "mixwell_law")
  built
}

build_joint <- function(description) {
  built <- engine("joint_build", distribution = description)
  class(built) <- c("mixwell_multivariate", "mixwell_law")
  built
}

build_either <- function(result) {
  if (is.null(result[["joint"]])) {
    build(result[["distribution"]])
  } else {
    build_joint(result[["joint"]])
  }
}

is_law <- function(x) inherits(x, "mixwell_law")

is_joint <- function(x) inherits(x, "mixwell_multivariate")

# A fit stands for its distribution.
has_law <- function(x) is_law(x) || is_fit(x)

as_law <- function(d) {
  if (is_law(d)) {
    return(d)
  }
  if (is_fit(d)) {
    return(d$distribution)
  }
  refuse("a distribution is needed here, such as Normal(mean = 0, sd = 1), not a ", class(d)[1])
}

univariate <- function(d) {
  if (is_joint(d <- as_law(d))) {
    refuse("this needs a distribution of one variable; see marginal()")
  }
  d
}

multivariate <- function(d) {
  if (!is_joint(d <- as_law(d))) {
    refuse("this needs a distribution of several variables")
  }
  d
}

ask <- function(.law, .operation, ...) {
  engine(if (is_joint(.law)) paste0("joint_", .operation) else .operation, distribution = .law, ...)
}

described <- function(d, name) ask(d, "describe")[[name]]

# Each gives NULL for a law that has no such part.
law_parts <- list(
  family = function(d) .subset2(d, "family"),
  parameters = function(d) named_numbers(ask(d, "parameters")),
  components = function(d) {
    parts <- described(d, "components")
    if (length(parts)) lapply(parts, if (is_joint(d)) build_joint else build)
  },
  weights = function(d) unclass(described(d, "weights")),
  zero_weight = function(d) described(d, "zero_weight") %or% if (d$family == "Mixture") 0,
  bandwidth = function(d) described(d, "bandwidth"),
  ndim = function(d) .subset2(d, "size"),
  names = function(d) unlist(.subset2(d, "names")),
  score_correlation = function(d) {
    if (d$family == "GaussianCopula") square(described(d, "correlation"), d$names)
  }
)

`$.mixwell_law` <- function(x, name) if (!is.null(law_parts[[name]])) law_parts[[name]](x)

.DollarNames.mixwell_law <- function(x, pattern = "") grep(pattern, names(law_parts), value = TRUE)

immutable <- function(x, name, value) refuse("this object cannot be changed; make a new one")

format.mixwell_law <- function(x, ...) in_r_terms(ask(x, "title"))

summary.mixwell_law <- function(object, ...) report(ask(object, "summary"))

coef.mixwell_law <- function(object, ...) object$parameters

c.mixwell_law <- function(...) list(...)

Ops.mixwell_law <- function(e1, e2) {
  operator <- get(".Generic")
  if (operator %in% c("==", "!=")) {
    same <- is_law(e1) && is_law(e2) && to_json(e1) == to_json(e2)
    return(same == (operator == "=="))
  }
  mapped <- function(d, shift = 0, scale = 1, ...) {
    build(list(family = "Affine", parent = d, shift = shift, scale = scale, ...))
  }
  if (missing(e2) && operator %in% c("+", "-")) {
    return(if (operator == "-") e1 * -1 else e1)
  }
  result <- if (!missing(e2) && is_law(e1) && is.numeric(e2)) {
    switch(
      operator,
      "+" = mapped(e1, e2),
      "-" = e1 + -e2,
      "*" = mapped(e1, scale = e2),
      "/" = mapped(e1, scale = 1 / e2, divisor = e2)
    )
  } else if (is.numeric(e1)) {
    switch(operator, "+" = e2 + e1, "-" = -e2 + e1, "*" = e2 * e1)
  }
  result %or% refuse("a distribution can only be shifted or scaled by a number, as in 2 * d + 1")
}

few_enough <- function(numbers) {
  if (numbers > 2^32) {
    refuse("one call draws at most 2^32 numbers; use several seeds for more")
  }
  numbers
}

draw <- function(d, n, seed, labels = FALSE) {
  sizes <- c(out = few_enough(n * (d$ndim %or% 1)), labels = if (flag(labels, "labels")) n)
  drawn <- ask(d, "random", n = n, seed = seed_value(seed), by_columns = TRUE, .fill = sizes)
  if (is_joint(d)) {
    dim(drawn[[1]]) <- c(n, d$ndim)
    if (length(d$names)) dimnames(drawn[[1]]) <- list(NULL, d$names)
  }
  x <- drawn[[1]]
  if (labels) list(x = x, labels = as.integer(drawn[[2]]) + 1L) else x
}

simulate.mixwell_law <- function(object, nsim = 1, seed = NULL, labels = FALSE, ...) {
  no_more(...)
  draw(object, count(nsim, "nsim"), seed, labels)
}

log_likelihood <- function(d, data, weights = NULL) {
  if (is_joint(d <- as_law(d))) {
    return(ask(d, "log_likelihood", data = cases(data, weights, d$names))$log_likelihood)
  }
  data <- if (is.null(weights)) as_data(data) else Observations(data, weights)
  ask(d, "log_likelihood", data = data)
}

classes_at <- function(d, x, classify) {
  several <- is_joint(d <- as_law(d))
  points <- as_array(if (several) row_by_row(joint_points(d, x)) else doubles(x, "x"))
  n <- length(points) / (d$ndim %or% 1)
  width <- if (classify) {
    1
  } else if (several) {
    length(d$weights)
  } else {
    ask(d, "class_count")
  }
  sizes <- c(out = n * width)
  found <- ask(d, "posterior", x = points, classify = classify, by_columns = TRUE, .fill = sizes)
  if (!classify && several) {
    return(by_rows(found[[1]], width))
  }
  dim(found[[1]]) <- if (!classify) c(n, width)
  found[[1]]
}

posterior <- function(d, x) {
  shares <- classes_at(d, x, FALSE)
  if (anyNA(shares)) replace(shares, is.na(shares), NA) else shares
}

classify <- function(d, x) {
  classes <- as.integer(classes_at(d, x, TRUE)) + 1L
  replace(classes, classes == 0L, NA)
}

to_json <- function(x) {
  if (is_fit(x)) engine("to_json", fit = x) else engine("to_json", distribution = as_law(x))
}

from_json <- function(text) {
  if (!is.character(text)) {
    refuse("text must be the JSON itself; readLines() gets it from a file")
  }
  saved <- engine("from_json", text = paste(text, collapse = "\n"))
  switch(
    names(saved),
    fit = new_fit(saved[[1]]),
    joint_fit = new_fit(saved[[1]], several = TRUE),
    build_either(saved)
  )
}
