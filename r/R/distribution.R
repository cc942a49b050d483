# Distributions of one variable: their construction, functions and summaries.

Distribution <- function(family, parameters) {
  given <- if (is.null(names(parameters))) {
    numbers(parameters, "parameters")
  } else {
    by_name(parameters, "parameters")
  }
  build(list(family = family, parameters = given))
}

# Serves each family's constructor, whose dots catch what it was not given by name.
construct <- function(.family, .parameters, ...) {
  if (...length() > 0) {
    refuse(
      .family,
      " takes its parameters by their full names: ",
      toString(names(substitute(.parameters))[-1])
    )
  }
  build(list(family = .family, parameters = .parameters))
}

registry <- local({
  known <- NULL
  function() known %or% (known <<- engine("registry"))
})

distribution_names <- function(kind = c("flat", "structured", "all")) {
  flat <- field(registry()$flat, "name")
  structured <- texts(registry()$structured)
  switch(match.arg(kind), flat = flat, structured = structured, all = c(flat, structured))
}

fit_distribution <- function(family, data, method = "mle") {
  build(engine("estimate", family = family, data = as_data(data), method = method))
}

# In the order of mw_function.
function_codes <- c(
  pdf = 0L,
  log_pdf = 1L,
  pmf = 2L,
  log_pmf = 3L,
  cdf = 4L,
  log_cdf = 5L,
  sf = 6L,
  log_sf = 7L,
  hazard = 8L,
  cumulative_hazard = 9L,
  quantile = 10L,
  isf = 11L,
  return_level = 12L
)

at <- function(d, name, x) {
  shaped_like(.Call(C_evaluate, d, function_codes[[name]], doubles(x, "the argument")), x)
}

pmf <- function(d, x, log = FALSE) at(univariate(d), if (flag(log, "log")) "log_pmf" else "pmf", x)

hazard <- function(d, x) at(univariate(d), "hazard", x)

cumulative_hazard <- function(d, x) at(univariate(d), "cumulative_hazard", x)

return_level <- function(d, period) at(univariate(d), "return_level", period)

probability <- function(d, lower, upper, log = FALSE, ...) {
  if (is_joint(d <- as_law(d))) {
    return(box(d, list(lower = lower, upper = upper), log, ...))
  }
  no_more(...)
  a <- doubles(lower, "lower")
  b <- doubles(upper, "upper")
  n <- common_length(length(a), length(b))
  ends <- lapply(list(a, b), function(end) as_array(rep_len(end, n)))
  out <- ask(d, "probability", a = ends[[1]], b = ends[[2]], log = log, .fill = c(out = n))[[1]]
  shaped_like(with_missing(out, ends), if (length(a) == n) lower else upper)
}

common_length <- function(lower, upper) {
  if (lower != upper && lower != 1 && upper != 1) {
    refuse("there are ", lower, " lower and ", upper, " upper limits")
  }
  if (lower == 1) upper else lower
}

# NA where an input has it. The engine has only NaN.
with_missing <- function(y, inputs) {
  if (anyNA(y)) {
    for (x in inputs) {
      y[is.na(x) & !is.nan(x)] <- NA
    }
  }
  y
}

quantile.mixwell_law <- function(x, probs = seq(0, 1, 0.25), ...) {
  no_more(...)
  at(univariate(x), "quantile", probs)
}

median.mixwell_law <- function(x, na.rm = FALSE, ...) quantile(x, 0.5)

mean.mixwell_law <- function(x, ...) {
  if (is_joint(x)) stats::setNames(c(unclass(ask(x, "mean"))), x$names) else ask(x, "moments")$mean
}

variance <- function(d) ask(univariate(d), "moments")$variance

moments <- function(d) {
  found <- ask(d <- univariate(d), "moments")
  ends <- support(d)
  c(
    mean = found$mean,
    median = median(d),
    mode = ask(d, "mode"),
    unlist(found[c("sd", "skewness", "kurtosis")]),
    minimum = ends[1],
    maximum = ends[2]
  )
}

modes <- function(d) unclass(ask(univariate(d), "modes"))

entropy <- function(d) ask(univariate(d), "entropy")

support <- function(d) unlist(ask(univariate(d), "support"))

linear_moments <- function(x) {
  found <- if (has_law(x)) {
    ask(univariate(x), "linear_moments")
  } else {
    engine("sample_linear_moments", data = as_data(x))
  }
  stats::setNames(found, c("l1", "l2", "t3", "t4"))
}
