# Choosing among models.

compare <- function(data, families = NULL, max_components = 2, criterion = "bic", kind = NULL) {
  several <- has_several_columns(data)
  data <- data_for(several, data)
  found <- engine(
    if (several) "joint_compare" else "compare",
    data = data,
    families = family_list(families),
    max_components = max_components,
    criterion = criterion,
    kind = kind
  )
  table <- data_frame_of_rows(found$rows)
  table$message <- in_r_terms(table$message)
  fits <- lapply(found$fits, new_fit, data, several)
  structure(list(table = table, best = fits[[1]], fits = fits), class = "mixwell_ranking")
}

is_ranking <- function(x) inherits(x, "mixwell_ranking")

print.mixwell_ranking <- function(x, ...) {
  print(x$table[names(x$table) != "message"], ...)
  invisible(x)
}

tidy_ranking <- function(x, ...) x$table

likelihood_ratio_test <- function(fit, larger = NULL, replicates = 199, seed = 0) {
  if (is_fit(larger)) {
    larger <- larger$model
  }
  engine(
    "likelihood_ratio_test",
    fit = checked_fit(fit),
    larger = if (!is.null(larger)) checked_model(larger),
    replicates = replicates,
    seed = seed_value(seed)
  )
}
