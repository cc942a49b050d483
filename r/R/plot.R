# Pictures of data, distributions and fits.

# The arguments of base graphics that the renderer takes, and those that stand for a chart's option.
style_names <- c("col", "lty", "lwd", "xlab", "ylab", "ylim")
option_names <- c(main = "title", xlim = "limits")

named_options <- function(...) {
  options <- Filter(Negate(is.null), list(...))
  if (length(options) && (is.null(names(options)) || !all(nzchar(names(options))))) {
    refuse("the options of a plot must be named, as in bins = 20")
  }
  renamed <- names(options) %in% names(option_names)
  names(options)[renamed] <- option_names[names(options)[renamed]]
  options
}

labelled_subjects <- function(x, label) {
  subjects <- if (has_law(x)) stats::setNames(list(x), label) else as.list(x)
  lapply(seq_along(subjects), function(i) {
    subject <- subjects[[i]]
    described <- if (is_fit(subject)) list(fit = subject) else list(distribution = as_law(subject))
    c(described, if (isTRUE(nzchar(names(subjects)[i]))) list(label = names(subjects)[i]))
  })
}

# R counts classes and variables from 1. `d` has the `ndim` and `names` of the variables.
options_for_engine <- function(options, d) {
  if (!is.null(classes <- options[["classes"]])) {
    options$classes <- as_array(doubles(unclass(classes), "classes") - 1)
  }
  options$contours <- numbers(options[["contours"]], "contours")
  if (!is.null(d$ndim) && !is.null(options[["variables"]])) {
    options$variables <- positions(d, options$variables)
  }
  if (!is.null(d$ndim) && !is.null(given <- by_name(options[["given"]], "given"))) {
    values <- numbers(unlist(given), "the given values")
    options$given <- list(variables = positions(d, names(given)), values = values)
  }
  if (length(options)) options
}

chart <- function(x = NULL, kind = "density", data = NULL, ..., label = NULL) {
  subjects <- labelled_subjects(x, label)
  d <- if (length(subjects)) as_law(subjects[[1]][[1]])
  if (!is.null(data)) {
    several <- if (is.null(d)) has_several_columns(data) else is_joint(d)
    data <- if (several) cases(data, names = d$names) else as_data(data)
    if (several && is.null(d$names)) {
      d <- list(ndim = data$columns, names = unlist(data[["names"]]))
    }
  }
  options <- options_for_engine(named_options(...), d)
  engine("chart", subjects = subjects, kind = kind, data = data, options = options)
}

plot_overlay <- function(x, kind = "density", data = NULL, ..., add = FALSE) {
  options <- named_options(...)
  is_style <- names(options) %in% style_names
  first <- list(first_series = if (flag(add, "add")) next_series() else 0)
  if (add && is.null(options[["limits"]]) && kind %in% c("density", "cdf", "sf", "hazard")) {
    first$limits <- graphics::grconvertX(0:1, "npc")
  }
  figure <- do.call(chart, c(list(x, kind, data), options[!is_style], first))
  render(figure, add, options[is_style])
}

plot.mixwell_law <- function(x, kind = "density", data = NULL, ...) plot_overlay(x, kind, data, ...)

plot.mixwell_fit <- function(x, kind = "all", data = NULL, ...) plot_overlay(x, kind, data, ...)

lines.mixwell_law <- function(x, kind = "density", components = FALSE, ...) {
  plot_overlay(as_law(x), kind, components = components, ..., add = TRUE)
}

plot.mixwell_ranking <- function(x, kind = "density", top = NULL, ...) {
  is_ranking <- identical(kind, "ranking")
  fits <- utils::head(x$fits, count(top %or% if (is_ranking) 15 else 3, "top"))
  if (!length(fits)) {
    refuse("top must be at least 1")
  }
  if (!is_ranking) {
    return(plot_overlay(fits, kind, ...))
  }
  options <- named_options(...)
  is_style <- names(options) %in% style_names
  rows <- x$table[order(x$table$delta)[seq_along(fits)], ]
  figure <- engine(
    "ranking_chart",
    models = as.list(rows$model),
    differences = as_array(rows$delta),
    options = options_for_engine(options[!is_style], NULL)
  )
  render(figure, style = options[is_style])
}

plot_histogram <- function(x, ...) {
  plot_overlay(NULL, if (has_several_columns(x)) "marginals" else "density", x, ...)
}

plot_qq <- function(data, distribution = NULL, ...) plot_overlay(distribution, "qq", data, ...)

plot_by_component <- function(data, classes, mixture = NULL, ...) {
  plot_overlay(mixture, "density", data, classes = classes, ...)
}

plot_scatter <- function(data, distribution = NULL, ...) {
  if (!has_several_columns(data)) {
    refuse("a scatter plot needs data with a column for each of two or more variables")
  }
  plot_overlay(distribution, "scatter", data, ...)
}

plot_conditional <- function(joint, given, ...) {
  plot_overlay(multivariate(joint), "conditional", given = given, ...)
}
