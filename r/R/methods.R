# A fit under R's usual generics.

format.mixwell_fit <- function(x, digits = getOption("digits"), ...) {
  number <- function(value) format(value, digits = digits)
  paste(
    collapse = "\n",
    c(
      sprintf("%s fit to %s observations: %s", x$distribution$family, format(x$nobs), x$status),
      paste("Families:", toString(texts(x$model$families), 70)),
      x$notes,
      utils::capture.output(print(x$parameters, digits = digits)),
      paste0(
        "Log-likelihood ",
        number(x$log_likelihood),
        ", AIC ",
        number(x$aic),
        ", BIC ",
        number(x$bic)
      )
    )
  )
}

summary.mixwell_fit <- function(object, ...) {
  text <- engine(if (is_joint_fit(object)) "joint_fit_summary" else "fit_summary", fit = object)
  report(
    text,
    coefficients = cbind(Estimate = object$parameters, `Std. Error` = object$standard_errors)
  )
}

coef.mixwell_fit <- function(object, ...) object$parameters

vcov.mixwell_fit <- function(object, ...) object$covariance

nobs.mixwell_fit <- function(object, ...) object$nobs

logLik.mixwell_fit <- function(object, ...) {
  structure(object$log_likelihood, df = object$n_free, nobs = object$nobs, class = "logLik")
}

# R's default would take its own logarithm, whose last bit depends on the system.
BIC.mixwell_fit <- function(object, ...) {
  if (...length() == 0) {
    return(object$bic)
  }
  table <- NextMethod()
  table$BIC <- vapply(list(object, ...), stats::BIC, 0)
  table
}

quantile.mixwell_fit <- function(x, ...) quantile(x$distribution, ...)

predict.mixwell_fit <- function(
  object,
  newdata = NULL,
  type = c("density", "cdf", "sf", "quantile", "return_level", "posterior", "class"),
  ...
) {
  no_more(...)
  type <- match.arg(type)
  if (is.null(newdata) && type %in% c("quantile", "return_level")) {
    refuse("newdata must give the probabilities or return periods")
  }
  x <- newdata %or% fitted_values(object$data)
  d <- object$distribution
  switch(
    type,
    density = ddist(x, d),
    cdf = pdist(x, d),
    sf = pdist(x, d, lower.tail = FALSE),
    quantile = quantile(d, x),
    return_level = return_level(d, x),
    posterior = posterior(d, x),
    class = classify(d, x)
  )
}

fitted_values <- function(data) {
  if (!is_observations(data)) {
    return(data)
  }
  if (has_several_columns(data)) {
    return(by_rows(data$rows, data$columns))
  }
  unclass(data[["values"]]) %or% refuse("these data are intervals, not points; pass newdata")
}

simulate.mixwell_fit <- function(object, nsim = 1, seed = NULL, ...) {
  no_more(...)
  n <- round(object$nobs)
  draws <- draw(object$distribution, n * count(nsim, "nsim"), seed)
  samples <- lapply(seq_len(nsim), function(i) {
    rows <- (i - 1) * n + seq_len(n)
    if (is.matrix(draws)) draws[rows, , drop = FALSE] else draws[rows]
  })
  names(samples) <- sprintf("sim_%d", seq_len(nsim))
  if (is.matrix(draws)) samples else list2DF(samples)
}

tidy_fit <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  table <- data.frame(
    term = x$parameter_names,
    estimate = unname(x$parameters),
    std.error = unname(x$standard_errors)
  )
  if (conf.int) {
    table[c("conf.low", "conf.high")] <- unname(confint(x, level = conf.level, ...))
  }
  table
}

glance_fit <- function(x, ...) {
  data.frame(
    logLik = x$log_likelihood,
    AIC = x$aic,
    AICc = x$aicc,
    BIC = x$bic,
    BICc = x$bicc,
    ICL = x$icl,
    df = x$n_free,
    nobs = x$nobs,
    status = x$status
  )
}

# These serve without the generics package, and pass it the objects of other packages.
tidy <- function(x, ...) {
  if (is_fit(x)) {
    tidy_fit(x, ...)
  } else if (is_ranking(x)) {
    tidy_ranking(x)
  } else {
    generics::tidy(x, ...)
  }
}

glance <- function(x, ...) if (is_fit(x)) glance_fit(x) else generics::glance(x, ...)
