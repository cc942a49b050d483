# Turns what users pass into what the engine takes, and results back into R's forms.

`%or%` <- function(x, otherwise) if (is.null(x)) otherwise else x

# Plain doubles, whatever the shape of x.
doubles <- function(x, name) {
  if (is.data.frame(x)) {
    return(as.double(unlist(Map(doubles, x, paste0("column '", names(x), "'")), use.names = FALSE)))
  }
  if (!is.numeric(x) && !is.logical(x)) {
    refuse(name, " must hold real numbers, but has the class ", class(x)[1])
  }
  as.double(x)
}

# The engine takes a vector of length one for a scalar unless it is marked.
as_array <- function(x) if (length(x) == 1) I(x) else x

# One variable's values; a single column will do. NULL stays NULL.
numbers <- function(x, name) {
  if (is.null(x)) {
    return(NULL)
  }
  if (prod(dim(x)[-1]) > 1) {
    refuse(name, " must have one column, but its dimensions are ", paste(dim(x), collapse = " x "))
  }
  as_array(doubles(x, name))
}

count <- function(n, name) {
  is_number <- is.numeric(n) && length(n) == 1 && !is.na(n)
  if (!is_number || n < 0 || n > 2^48 || n != floor(n)) {
    refuse(name, " must be one whole number from 0 to 2^48")
  }
  as.double(n)
}

flag <- function(x, name) {
  if (!is.logical(x) || length(x) != 1 || is.na(x)) {
    refuse(name, " must be TRUE or FALSE")
  }
  x
}

seed_value <- function(seed) .Call(C_seed_value, seed)

by_name <- function(x, name) {
  if (length(x) == 0) {
    return(NULL)
  }
  if (is.null(names(x)) || !all(nzchar(names(x))) || anyDuplicated(names(x))) {
    refuse(name, " must give each value its own name, as in c(mean_1 = 0)")
  }
  as.list(x)
}

listed <- function(x) if (!is.null(x)) unname(as.list(x))

texts <- function(items) as.character(unlist(items))

named_numbers <- function(items) vapply(items, as.double, 0)

# The names and dimensions of x, as R's own functions of a vector keep them.
shaped_like <- function(y, x) {
  if (is.null(attributes(x))) {
    return(y)
  }
  if (is.data.frame(x)) {
    x <- as.matrix(x)
  }
  for (name in c("dim", "dimnames", "names")) {
    attr(y, name) <- attr(x, name)
  }
  y
}

# The engine's matrices run row by row.
by_rows <- function(entries, columns, names = NULL) {
  x <- .Call(C_transpose, entries, columns)
  dim(x) <- c(length(x) / columns, columns)
  if (length(names)) {
    dimnames(x) <- list(NULL, names)
  }
  x
}

row_by_row <- function(x, name) {
  .Call(C_transpose, if (is.double(x) && !is.object(x)) x else doubles(x, name), nrow(x))
}

square <- function(entries, names = NULL) {
  x <- by_rows(entries, sqrt(length(entries)), names)
  rownames(x) <- colnames(x)
  x
}

data_frame_of_rows <- function(rows) {
  list2DF(lapply(stats::setNames(nm = names(rows[[1]])), function(name) {
    unlist(lapply(rows, `[[`, name))
  }))
}

# A misspelt argument must not vanish into the dots that a generic demands.
no_more <- function(...) {
  if (...length() > 0) refuse("unused argument ", paste(...names(), collapse = ", "))
}
