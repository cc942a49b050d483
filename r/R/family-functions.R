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

takes_vector <- function(family) isTRUE(family$parameters[[1]]$vector)

# A parameter left out or given twice is an error. A wrong value gives NaN, which optimisers need.
recycled <- function(family, parameters, n, x = NULL, ...) {
  columns <- if (length(parameters)) lapply(Map(doubles, parameters, names(parameters)), as_array)
  found <- engine(
    "recycled",
    family = family$name,
    parameters = columns,
    n = n,
    x = x,
    ...,
    .fill = c(out = n)
  )
  if (!is.null(found[[2]])) {
    warning("NaNs produced: ", in_r_terms(found[[2]]), call. = FALSE)
  }
  if (anyNA(found[[1]])) {
    inputs <- if (takes_vector(family)) lapply(columns, sum) else columns
    found[[1]] <- with_missing(found[[1]], lapply(c(inputs, if (length(x)) list(x)), rep_len, n))
  }
  found[[1]]
}

# `codes` are as for the plain calls: the lower tail, the upper one, and then their logs if any.
at_parameters <- function(
  x,
  family,
  parameters,
  codes,
  lower.tail = TRUE,
  log.p = FALSE,
  log = FALSE
) {
  sizes <- c(length(x), if (!takes_vector(family)) lengths(parameters))
  n <- max(sizes) * all(sizes > 0)
  points <- doubles(x, "the argument")
  in_logs <- flag(log.p, "log.p") || flag(log, "log")
  from_logs <- in_logs && length(codes) == 2
  y <- recycled(
    family,
    parameters,
    n,
    as_array(if (length(points) == n) points else rep_len(points, n)),
    `function` = codes[[2 - flag(lower.tail, "lower.tail") + 2 * (in_logs && !from_logs)]],
    log_p = from_logs
  )
  if (length(points) == n) shaped_like(y, x) else y
}

dpqr <- function(dist) {
  family <- if (is.character(dist)) find_family(dist)
  if (is.null(family)) {
    dist <- as_law(dist)
  }
  parameters <- keywords(family)
  form <- function(f, codes, first, options) {
    first <- setdiff(first, parameters)[1] # a family may have a parameter called p or n
    made <- function() {
      frame <- environment()
      x <- get(first, frame)
      chosen <- mget(names(options), frame)
      if (is.null(family)) {
        return(do.call(f, c(list(x, dist), chosen)))
      }
      is_given <- function(name) !eval(call("missing", as.name(name)), frame)
      given <- mget(parameters[vapply(parameters, is_given, NA)], frame)
      if (is.null(codes)) {
        return(recycled(family, given, few_enough(draw_count(x)), seed = seed_value(chosen$seed)))
      }
      do.call(at_parameters, c(list(x, family, given, codes), chosen))
    }
    required <- stats::setNames(rep(alist(x = ), 1 + length(parameters)), c(first, parameters))
    formals(made) <- c(required, options)
    made
  }
  tails <- list(lower.tail = TRUE, log.p = FALSE)
  list(
    d = form(ddist, density_codes, "x", list(log = FALSE)),
    p = form(pdist, tail_codes, "q", tails),
    q = form(qdist, inverse_codes, c("p", "prob"), tails),
    r = form(rdist, NULL, c("n", "nn"), list(seed = NULL))
  )
}
