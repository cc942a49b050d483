# Models: what is to be fitted. A model is the engine's description, with any data attached.

new_model <- function(description, data, several, values = NULL) {
  class <- c(if (several) "mixwell_multivariate_model", "mixwell_model")
  structure(description, data = data, values = values, class = class)
}

is_joint_model <- function(model) inherits(model, "mixwell_multivariate_model")

checked_model <- function(model) {
  if (!inherits(model, "mixwell_model")) {
    refuse("model must come from model_univariate, model_mixture or the like")
  }
  model
}

# An item with several names, or an inner list, stays a list.
family_list <- function(families) {
  if (!is.null(families)) {
    lapply(listed(families), function(f) if (is.list(f) || length(f) != 1) listed(f) else f)
  }
}

described_model <- function(kind, families, data, options, several = FALSE) {
  known <- c(
    "zero_inflated",
    "fixed",
    "free",
    "shared",
    "missing",
    if (several) c("covariance", "ridge")
  )
  options <- by_name(options, "the options")
  unknown <- setdiff(names(options), known)
  if (length(unknown)) {
    refuse("unknown option '", unknown[1], "'; use ", toString(known))
  }
  options <- Map(
    function(value, name) {
      switch(name, fixed = by_name(value, name), free = , shared = listed(value), value)
    },
    options,
    names(options)
  )
  description <- c(list(kind = kind), families, Filter(Negate(is.null), options))
  engine(if (several) "joint_model" else "model_names", model = description) # so that it fails here
  new_model(description, if (!is.null(data)) data_for(several, data), several)
}

data_for <- function(several, data) if (several) Observations(cases(data)) else as_data(data)

model_univariate <- function(family, data = NULL, ...) {
  described_model("univariate", list(families = listed(family)), data, list(...))
}

model_mixture <- function(families, data = NULL, ...) {
  families <- family_list(families)
  several <- engine("is_joint_mixture", families = families)
  kind <- if (several) "multivariate_mixture" else "mixture"
  described_model(kind, list(families = families), data, list(...), several)
}

model_competing_risks <- function(families, data = NULL, minimum_of = TRUE, ...) {
  kind <- if (flag(minimum_of, "minimum_of")) "minimum" else "maximum"
  described_model(kind, list(families = listed(families)), data, list(...))
}

model_multivariate <- function(family, data = NULL, margins = NULL, ...) {
  families <- list(families = family_list(list(family)))
  families$margins <- listed(margins)
  described_model("multivariate", families, data, list(...), several = TRUE)
}

ask_model <- function(model, operation, ...) {
  if (!is_joint_model(checked_model(model))) {
    return(engine(operation, model = model, ...))
  }
  data <- attr(model, "data") %or%
    refuse("a model of several variables learns their names from data; pass some")
  engine(paste0("joint_", operation), model = model, data = data, ...)
}

model_distribution <- function(model, parameters) {
  if (is.data.frame(parameters) && nrow(parameters) != 1) {
    refuse("parameters must be one row of a table")
  }
  given <- if (is.null(names(parameters))) {
    numbers(parameters, "parameters")
  } else {
    Filter(is.numeric, as.list(parameters))
  }
  if (!is_joint_model(model)) {
    return(build(ask_model(model, "model_distribution", parameters = given)))
  }
  if (is.list(given)) {
    absent <- setdiff(model$parameter_names, names(given))
    if (length(absent)) {
      refuse("there is no value for ", toString(absent))
    }
    given <- unname(given[model$parameter_names])
  }
  build_joint(ask_model(model, "model_distribution", parameters = given))
}

# Lists of names or numbers as vectors.
plain <- function(x) {
  if (!is.list(x)) {
    return(unclass(x))
  }
  x <- lapply(x, plain)
  if (length(x) && all(lengths(x) == 1) && length(unique(lapply(x, mode))) == 1) unlist(x) else x
}

`$.mixwell_model` <- function(x, name) {
  switch(
    name,
    data = shown_data(attr(x, "data")),
    spec = c(lapply(x, plain), list(parameter_values = attr(x, "values"))),
    parameter_names = texts(ask_model(x, "model_names")),
    plain(.subset2(x, name))
  )
}

shown_data <- function(data) {
  if (is.list(data)) structure(data, class = "mixwell_observations") else unclass(data)
}

format.mixwell_model <- function(x, ...) {
  paste0("Model(", toString(paste(names(x), "=", vapply(lapply(x, plain), deparse1, ""))), ")")
}
