# Data with weights, censoring, truncation or rounding.

is_observations <- function(x) inherits(x, "mixwell_observations")

row_count <- function(data) {
  engine(if (has_several_columns(data)) "count_cases" else "count_rows", data = data)
}

checked_observations <- function(columns) {
  data <- structure(Filter(Negate(is.null), columns), class = "mixwell_observations")
  row_count(data) # so that bad columns fail here
  data
}

Observations <- function(
  values,
  weights = NULL,
  right_censored = NULL,
  left_censored = NULL,
  truncated_below = NULL,
  truncated_above = NULL,
  resolution = NULL
) {
  options <- Filter(
    Negate(is.null),
    list(
      right_censored = right_censored,
      left_censored = left_censored,
      truncated_below = truncated_below,
      truncated_above = truncated_above,
      resolution = resolution
    )
  )
  if (has_several_columns(values)) {
    if (length(options)) {
      refuse("observations of several variables can have only weights")
    }
    return(checked_observations(unclass(cases(values, weights))))
  }
  # One number stands for every row.
  options <- Map(function(x, name) unclass(numbers(x, name)), options, names(options))
  columns <- list(values = numbers(values, "values"), weights = numbers(weights, "weights"))
  checked_observations(c(columns, options))
}

observed_intervals <- function(lower, upper, weights = NULL) {
  checked_observations(list(
    lower = numbers(lower, "lower"),
    upper = numbers(upper, "upper"),
    weights = numbers(weights, "weights")
  ))
}

from_survival <- function(data) {
  type <- attr(data, "type")
  columns <- unclass(data)
  status <- columns[, ncol(columns)]
  time <- replace(columns[, if (type == "counting") 2 else 1], is.na(status), NA)
  censored <- status %in% 0
  switch(
    type,
    right = Observations(time, right_censored = censored),
    left = Observations(time, left_censored = censored),
    counting = Observations(time, right_censored = censored, truncated_below = columns[, 1]),
    interval = observed_intervals(
      replace(time, status %in% 2, -Inf),
      ifelse(censored, Inf, ifelse(status == 3, columns[, 2], time))
    ),
    refuse("a Surv of type '", type, "' cannot be used; see Observations()")
  )
}

as_data <- function(data) {
  if (is_observations(data)) {
    return(data)
  }
  if (inherits(data, "Surv")) from_survival(data) else numbers(data %or% numeric(), "data")
}

format.mixwell_observations <- function(x, ...) {
  paste0("Observations(", row_count(x), " rows: ", toString(names(x)), ")")
}
