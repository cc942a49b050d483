# Fitting models to many records. Each layout gives the engine's arguments and the records' keys.
# `given` holds the values, and any weights and flags, by their names in Observations.

long_records <- function(frame, given, by) {
  if (!is.data.frame(frame)) {
    refuse("column and by apply only to a data frame")
  }
  if (length(given$values) != 1 || length(by) == 0) {
    refuse("a long table needs both column (the values) and by (the record of each)")
  }
  column_named <- function(name) {
    if (!is.character(name) || length(name) != 1 || sum(names(frame) == name) != 1) {
      refuse("the table must have one column '", name[1], "'; it has ", toString(names(frame), 300))
    }
    frame[[name]]
  }
  keys <- lapply(stats::setNames(nm = by), column_named)
  numbered <- function(key) match(key, unique(key))
  groups <- Reduce(
    function(outer, inner) numbered((outer - 1) * max(inner, 0) + inner),
    lapply(keys, function(key) numbered(unclass(key)))
  )
  first <- which(!duplicated(groups))
  data <- lapply(given, function(name) numbers(column_named(name), paste0("column '", name, "'")))
  list(
    arguments = list(data = data, groups = as_array(groups - 1), group_count = length(first)),
    keys = lapply(keys, `[`, first)
  )
}

matrix_records <- function(given) {
  shape <- dim(given$values)
  data <- Map(
    function(x, name) {
      if (is.null(dim(x)) && length(x) == shape[2]) {
        return(numbers(rep(x, shape[1]), name))
      }
      if (!identical(dim(x), shape)) {
        refuse(name, " must have the shape of the data, or of one row")
      }
      as_array(row_by_row(x, name))
    },
    given,
    names(given)
  )
  list(
    arguments = list(data = data, sizes = as_array(rep(as.double(shape[2]), shape[1]))),
    keys = list(record = rownames(given$values) %or% seq_len(shape[1]))
  )
}

# A wide table is a list of its columns.
listed_records <- function(given) {
  records <- given$values
  if (!is.list(records) || is_observations(records)) {
    refuse("the data must be a table, a matrix or a list of records; use fit_mle for a single one")
  }
  keys <- list(record = names(records) %or% seq_along(records))
  is_plain <- !vapply(records, inherits, NA, c("mixwell_observations", "Surv"))
  if (!all(is_plain)) {
    if (length(given) > 1) {
      refuse("Observations carry their own weights and censoring; give no others")
    }
    return(list(arguments = list(records = lapply(unname(records), as_data)), keys = keys))
  }
  data <- Map(
    function(series, name) {
      if (!is.list(series) || !identical(lengths(series), lengths(records))) {
        refuse(name, " must have a series for each record, of the same name and length")
      }
      labels <- paste(name, "of record", keys$record)
      as_array(as.double(unlist(Map(numbers, series, labels), use.names = FALSE)))
    },
    given,
    names(given)
  )
  list(arguments = list(data = data, sizes = as_array(as.double(lengths(records)))), keys = keys)
}

# Runs work(show), where show(done) draws the bar once it is due.
with_progress <- function(total, wanted, work) {
  if (total == 0 || !flag(wanted %or% interactive(), "progress")) {
    return(work(NULL))
  }
  due <- Sys.time() + if (is.null(wanted)) 2 else 0
  bar <- NULL
  on.exit(if (!is.null(bar)) close(bar))
  show <- function(done) {
    if (Sys.time() < due) {
      return()
    }
    bar <<- bar %or% utils::txtProgressBar(max = total, style = 3, file = stderr())
    utils::setTxtProgressBar(bar, done)
  }
  result <- work(show)
  show(total)
  result
}

fit_many <- function(
  model,
  data,
  column = NULL,
  by = NULL,
  quantiles = NULL,
  return_periods = NULL,
  level = NULL,
  method = "auto",
  replicates = 999,
  seed = 0,
  criterion = "bic",
  families = NULL,
  max_components = NULL,
  kind = NULL,
  weights = NULL,
  right_censored = NULL,
  left_censored = NULL,
  progress = NULL
) {
  is_several <- is.list(model) && !is.object(model)
  if (!is.null(model)) {
    model <- if (is_several) lapply(unname(model), checked_model) else checked_model(model)
  }
  extras <- list(weights = weights, right_censored = right_censored, left_censored = left_censored)
  extras <- Filter(Negate(is.null), extras)
  records <- if (!is.null(column) || !is.null(by)) {
    long_records(data, c(list(values = column), extras), by)
  } else if (is.matrix(data)) {
    matrix_records(c(list(values = data), extras))
  } else {
    listed_records(c(list(values = data), extras))
  }
  options <- list(
    model = model,
    quantiles = numbers(quantiles, "quantiles"),
    return_periods = numbers(return_periods, "return_periods"),
    level = level,
    method = method,
    replicates = replicates,
    seed = seed_value(seed),
    criterion = criterion,
    families = family_list(families),
    max_components = max_components,
    kind = kind
  )
  columns <- with_progress(length(records$keys[[1]]), progress, function(show) {
    do.call(engine, c(list("fit_many", .progress = show), records$arguments, options))
  })
  columns <- lapply(columns, function(x) {
    if (is.list(x)) in_r_terms(texts(x$labels))[unclass(x$codes) + 1] else unclass(x)
  })
  taken <- names(columns) %in% names(records$keys)
  names(columns)[taken] <- paste0("fit_", names(columns)[taken])
  list2DF(c(records$keys, columns))
}
