# Data and points in several variables. Rows are points.

has_several_columns <- function(data) {
  if (is_observations(data)) {
    return(!is.null(data[["rows"]]))
  }
  !inherits(data, "Surv") && length(dim(data)) == 2 && ncol(data) > 1
}

# A matrix of doubles with a row for each point. Labelled values are put in the order of `names`.
point_matrix <- function(x, names, what) {
  if (is.list(x) && !is.data.frame(x)) {
    x <- as.data.frame(x, optional = TRUE)
  }
  if (length(dim(x)) > 2) {
    refuse(what, " must have a row for each point and a column for each variable")
  }
  if (length(dim(x)) < 2) {
    x <- t(stats::setNames(doubles(x, what), names(x)))
  }
  if (!is.null(names) && !is.null(colnames(x))) {
    absent <- setdiff(names, colnames(x))
    if (length(absent)) {
      refuse(what, " lacks ", toString(absent), "; it must name ", toString(names))
    }
    if (!identical(names, colnames(x))) {
      x <- if (is.matrix(x)) x[, names, drop = FALSE] else as.data.frame(x)[names]
    }
  }
  if (is.double(x) && !is.object(x)) {
    return(x)
  }
  entries <- doubles(x, what)
  if (length(entries) != prod(dim(x))) {
    refuse("each column of ", what, " must be one variable")
  }
  structure(entries, dim = dim(x), dimnames = list(NULL, colnames(x)))
}

cases <- function(data, weights = NULL, names = NULL) {
  if (is_observations(data)) {
    if (!has_several_columns(data)) {
      refuse("the data must have a column for each variable")
    }
    found <- unclass(data)
    if (!is.null(names) && !identical(texts(found[["names"]] %or% names), names)) {
      refuse("the observations must have the columns ", toString(names), ", in order")
    }
  } else {
    if (is.null(dim(data)) && !is.list(data)) {
      refuse("the data must have a row for each observation and a column for each variable")
    }
    x <- point_matrix(data, names, "the data")
    found <- list(rows = as_array(row_by_row(x, "the data")), columns = ncol(x))
    if (all(nzchar(colnames(x)))) found$names <- listed(colnames(x))
  }
  if (!is.null(weights)) {
    if (!is.null(found[["weights"]])) {
      refuse("these observations already have weights")
    }
    found$weights <- numbers(weights, "weights")
  }
  structure(found, class = "mixwell_observations")
}

joint_points <- function(d, x, what = "x") {
  points <- point_matrix(x, d$names, what)
  if (ncol(points) != d$ndim) {
    refuse(
      what,
      " must have a value or a column for each of ",
      d$ndim,
      " variables, not ",
      ncol(points)
    )
  }
  points
}

# A matrix, row by row. One with labels is put in the order of `names`.
square_matrix <- function(x, names, what) {
  if (is.null(x)) {
    return(NULL)
  }
  if (length(x) > 1 && (length(dim(x)) != 2 || nrow(x) != ncol(x))) {
    refuse(what, " must be a square matrix")
  }
  x <- as.matrix(x)
  if (!is.null(names) && setequal(rownames(x), names) && setequal(colnames(x), names)) {
    x <- x[names, names]
  }
  as_array(row_by_row(x, what))
}
