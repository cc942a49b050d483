# Maximum-likelihood fits. A fit is the engine's record, as its JSON holds it.

new_fit <- function(record, data = record[["data"]], several = FALSE) {
  record$data <- if (is.list(data)) unclass(data) else data
  class(record) <- c(if (several) "mixwell_multivariate_fit", "mixwell_fit")
  record
}

is_fit <- function(x) inherits(x, "mixwell_fit")

is_joint_fit <- function(x) inherits(x, "mixwell_multivariate_fit")

checked_fit <- function(fit) if (is_fit(fit)) fit else refuse("fit must be the result of fit_mle")

fit_mle <- function(model, data = NULL, start = NULL, max_iterations = NULL) {
  several <- is_joint_model(checked_model(model))
  data <- if (is.null(data)) attr(model, "data") else data_for(several, data)
  if (is.null(data)) {
    refuse("there are no data; pass them to fit_mle or to the model")
  }
  start <- if (has_law(start)) as_law(start) else by_name(start, "start")
  if (several && !is.null(start) && !is_law(start)) {
    refuse("for several variables, start must be a distribution")
  }
  record <- engine(
    if (several) "joint_fit" else "fit",
    model = model,
    data = data,
    start = start,
    max_iterations = max_iterations
  )
  new_fit(record, data, several)
}

# A fit of several variables finds these only when asked, since they can cost more than it did.
uncertainty <- function(fit) {
  if (is_joint_fit(fit)) {
    return(engine("joint_fit_covariance", fit = fit))
  }
  list(covariance = .subset2(fit, "covariance"), errors = .subset2(fit, "standard_errors"))
}

fit_parts <- list(
  distribution = function(fit) {
    (if (is_joint_fit(fit)) build_joint else build)(.subset2(fit, "distribution"))
  },
  parameters = function(fit) {
    if (is_joint_fit(fit)) {
      fit$distribution$parameters
    } else {
      named_numbers(.subset2(fit, "parameters"))
    }
  },
  parameter_names = function(fit) names(fit$parameters),
  standard_errors = function(fit) {
    stats::setNames(as.double(uncertainty(fit)$errors), fit$parameter_names)
  },
  covariance = function(fit) square(uncertainty(fit)$covariance, fit$parameter_names),
  converged = function(fit) fit$status == "converged",
  notes = function(fit) texts(.subset2(fit, "notes")),
  data = function(fit) shown_data(.subset2(fit, "data")),
  model = function(fit) {
    data <- if (is.list(fit$data)) fit$data else .subset2(fit, "data")
    new_model(.subset2(fit, "model"), data, is_joint_fit(fit), unname(fit$parameters))
  },
  local_maxima = function(fit) {
    lapply(.subset2(fit, "local_maxima"), function(other) {
      d <- if (is_joint_fit(fit)) {
        build_joint(other$distribution)
      } else {
        model_distribution(fit$model, other$parameters)
      }
      parameters <- if (is_joint_fit(fit)) d$parameters else named_numbers(other$parameters)
      c(
        list(distribution = d, parameters = parameters),
        other[c("log_likelihood", "score", "admissible")]
      )
    })
  }
)

`$.mixwell_fit` <- function(x, name) {
  if (is.null(fit_parts[[name]])) .subset2(x, name) else fit_parts[[name]](x)
}

`[[.mixwell_fit` <- function(x, i, ...) {
  if (is.character(i)) `$.mixwell_fit`(x, i) else .subset2(x, i)
}

.DollarNames.mixwell_fit <- function(x, pattern = "") {
  grep(pattern, union(names(x), names(fit_parts)), value = TRUE)
}

intervals <- function(fit, level, method, replicates, seed, p = NULL) {
  if (!is_joint_fit(fit)) {
    return(engine(
      "intervals",
      fit = fit,
      p = p,
      level = level,
      method = method,
      replicates = replicates,
      seed = seed_value(seed)
    ))
  }
  if (!is.null(p)) {
    refuse("only one variable has quantiles; fit its column alone")
  }
  if (!isTRUE(method %in% c("auto", "delta"))) {
    refuse("for several variables method must be 'delta'")
  }
  ask(fit$distribution, "intervals", level = level, errors = uncertainty(fit)$errors)
}

# Only a bootstrap is marked, so that other intervals print as plain tables.
with_provenance <- function(x, found) {
  if (found$replicates > 0) {
    attr(x, "bootstrap") <- unlist(found[c("replicates", "failed")])
  }
  x
}

confint.mixwell_fit <- function(
  object,
  parm,
  level = 0.95,
  method = "auto",
  replicates = 999,
  seed = 0,
  ...
) {
  no_more(...)
  found <- intervals(object, level, method, replicates, seed)
  tails <- paste(format(50 + c(-50, 50) * level, trim = TRUE, digits = 3), "%")
  ends <- matrix(
    c(found$lower, found$upper),
    ncol = 2,
    dimnames = list(object$parameter_names, tails)
  )
  with_provenance(if (missing(parm)) ends else ends[parm, , drop = FALSE], found)
}

quantile_interval <- function(fit, p, level = 0.95, method = "auto", replicates = 999, seed = 0) {
  p <- doubles(p, "p")
  found <- intervals(checked_fit(fit), level, method, replicates, seed, as_array(p))
  table <- data.frame(
    p,
    estimate = quantile(fit, p),
    lower = unclass(found$lower),
    upper = unclass(found$upper)
  )
  with_provenance(table, found)
}

goodness_of_fit <- function(fit, replicates = 0, seed = 0) {
  if (!is_joint_fit(checked_fit(fit))) {
    return(engine("goodness_of_fit", fit = fit, replicates = replicates, seed = seed_value(seed)))
  }
  if (!isTRUE(replicates == 0)) {
    refuse("bootstrap p-values are for one variable; leave replicates at 0")
  }
  engine("joint_goodness_of_fit", fit = fit)
}
