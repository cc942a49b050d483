# The four functions of a family with its parameters as arguments, as other packages expect them.

field <- function(items, name) texts(lapply(items, `[[`, name))

find_family <- function(name) {
  for (family in registry()$flat) {
    spellings <- setdiff(tolower(c(family$name, family$alias)), "")
    if (isTRUE(tolower(name) %in% spellings)) return(family)
  }
  refuse("there is no family '", name[1], "'; see distribution_names()")
}

keywords <- function(family) field(c(family$parameters, family$alternatives), "name")

# A parameter left out or given twice is an error. A wrong value gives NaN, which optimisers need.
check_keywords <- function(family, parameters) {
  others <- Filter(function(other) other$name %in% names(parameters), family$alternatives)
  given <- c(setdiff(names(parameters), field(others, "name")), field(others, "replaces"))
  needed <- field(Filter(function(p) is.null(p$default), family$parameters), "name")
  if (!all(needed %in% given) || anyDuplicated(given)) {
    build(list(family = family$name, parameters = parameters)) # the engine says why
  }
}

takes_vector <- function(family) isTRUE(family$parameters[[1]]$vector)

is_one_law <- function(family, parameters) takes_vector(family) || all(lengths(parameters) == 1)

# f(x, law), with x and the parameters recycled to one length.
at_parameters <- function(f, x, family, parameters) {
  check_keywords(family, parameters)
  parameters <- Map(doubles, parameters, names(parameters))
  fault <- NULL
  evaluate <- function(x, values) {
    if (anyNA(unlist(values))) {
      return(shaped_like(rep(sum(unlist(values)), length(x)), x))
    }
    if (takes_vector(family)) {
      values <- lapply(values, as_array)
    }
    description <- list(family = family$name, parameters = values)
    d <- tryCatch(build(description), mixwell_invalid = function(error) fault <<- error)
    if (is_law(d)) f(x, d) else shaped_like(rep(NaN, length(x)), x)
  }
  if (is_one_law(family, parameters)) {
    y <- evaluate(x, parameters)
  } else {
    sizes <- c(length(x), lengths(parameters))
    n <- max(sizes) * all(sizes > 0)
    points <- rep_len(doubles(x, "the argument"), n)
    parameters <- lapply(parameters, rep_len, n)
    y <- vapply(seq_len(n), function(i) evaluate(points[i], lapply(parameters, `[`, i)), 0)
    if (length(x) == n) y <- shaped_like(y, x)
  }
  if (!is.null(fault)) {
    warning("NaNs produced: ", conditionMessage(fault), call. = FALSE)
  }
  y
}

draw_at_parameters <- function(n, family, parameters, seed) {
  if (is_one_law(family, parameters)) {
    return(at_parameters(function(x, d) draw(d, n, seed), numeric(n), family, parameters))
  }
  # Each draw has its own law, so they invert one stream of uniform numbers.
  levels <- draw(Uniform(min = 0, max = 1), n, seed)
  at_parameters(qdist, levels, family, lapply(parameters, rep_len, n))
}

dpqr <- function(dist) {
  family <- if (is.character(dist)) find_family(dist)
  if (is.null(family)) {
    dist <- as_law(dist)
  }
  parameters <- keywords(family)
  form <- function(f, first, options) {
    first <- setdiff(first, parameters)[1] # a family may have a parameter called p or n
    made <- function() {
      frame <- environment()
      with_options <- function(x, d) do.call(f, c(list(x, d), mget(names(options), frame)))
      x <- get(first, frame)
      if (is.null(family)) {
        return(with_options(x, dist))
      }
      is_given <- function(name) !eval(call("missing", as.name(name)), frame)
      given <- mget(Filter(is_given, parameters), frame)
      if (identical(f, rdist)) {
        return(draw_at_parameters(draw_count(x), family, given, frame$seed))
      }
      at_parameters(with_options, x, family, given)
    }
    required <- stats::setNames(rep(alist(x = ), 1 + length(parameters)), c(first, parameters))
    formals(made) <- c(required, options)
    made
  }
  tails <- list(lower.tail = TRUE, log.p = FALSE)
  list(
    d = form(ddist, "x", list(log = FALSE)),
    p = form(pdist, "q", tails),
    q = form(qdist, c("p", "prob"), tails),
    r = form(rdist, c("n", "nn"), list(seed = NULL))
  )
}
