# Density, probability, quantile and random functions in R's conventions. The distribution may
# also come first, as it does in every other function and in a pipe.

density_codes <- function_codes[c("pdf", "pdf", "log_pdf")]
tail_codes <- function_codes[c("cdf", "sf", "log_cdf", "log_sf")]
inverse_codes <- function_codes[c("quantile", "isf")]

ddist <- function(x, dist, log = FALSE) {
  plain <- .Call(C_evaluate_plain, dist, density_codes, x, TRUE, log)
  if (!is.null(plain)) {
    return(plain)
  }
  if (has_law(x) && !has_law(dist)) {
    return(ddist(dist, x, log))
  }
  name <- if (flag(log, "log")) "log_pdf" else "pdf"
  if (is_joint(dist <- as_law(dist))) joint_at(dist, name, x) else at(dist, name, x)
}

pdist <- function(q, dist, lower.tail = TRUE, log.p = FALSE, ...) {
  plain <- if (...length() == 0) .Call(C_evaluate_plain, dist, tail_codes, q, lower.tail, log.p)
  if (!is.null(plain)) {
    return(plain)
  }
  if (has_law(q) && !has_law(dist)) {
    return(pdist(dist, q, lower.tail, log.p, ...))
  }
  which <- 2 - flag(lower.tail, "lower.tail") + 2 * flag(log.p, "log.p")
  if (is_joint(dist <- as_law(dist))) {
    return(box(dist, if (lower.tail) list(upper = q) else list(lower = q), log.p, ...))
  }
  no_more(...)
  at(dist, names(tail_codes)[which], q)
}

qdist <- function(p, dist, lower.tail = TRUE, log.p = FALSE) {
  plain <- .Call(C_evaluate_plain, dist, inverse_codes, p, lower.tail, log.p)
  if (!is.null(plain)) {
    return(plain)
  }
  if (has_law(p) && !has_law(dist)) {
    return(qdist(dist, p, lower.tail, log.p))
  }
  dist <- univariate(dist)
  upper <- !flag(lower.tail, "lower.tail")
  range <- if (flag(log.p, "log.p")) c(-Inf, 0) else c(0, 1)
  levels <- doubles(p, "p")
  invert <- function(levels) {
    if (!log.p) {
      return(at(dist, if (upper) "isf" else "quantile", levels))
    }
    sizes <- c(out = length(levels))
    out <- ask(dist, "log_quantile", log_p = as_array(levels), upper = upper, .fill = sizes)[[1]]
    with_missing(out, list(levels))
  }
  # The engine checks the range anyway, and faster than R would.
  x <- tryCatch(invert(levels), mixwell_invalid = function(error) {
    x <- invert(replace(levels, levels < range[1] | levels > range[2], NaN))
    warning("NaNs produced: ", conditionMessage(error), call. = FALSE)
    x
  })
  shaped_like(x, p)
}

draw_count <- function(n) if (length(n) == 1) count(n, "n") else length(n)

rdist <- function(n, dist, seed = NULL, labels = FALSE) {
  plain <- .Call(C_draw_plain, dist, n, seed, labels)
  if (!is.null(plain)) {
    return(plain)
  }
  if (has_law(n) && !has_law(dist)) {
    return(rdist(dist, n, seed, labels))
  }
  draw(as_law(dist), draw_count(n), seed, labels)
}
