# Checking that results have the same bits in another language or on another machine.

fingerprint <- function(x) {
  if (is_fit(x)) {
    return(engine("fingerprint", fit = x))
  }
  if (is_law(x)) {
    return(engine("fingerprint", distribution = x))
  }
  values <- doubles(x, "anything but a fit or a distribution")
  if (length(dim(x)) > 1) {
    values <- c(aperm(array(values, dim(x))))
  } # row by row, as NumPy's are
  engine("fingerprint", values = values)
}

self_check <- function() {
  table <- list2DF(lapply(engine("self_check"), texts))
  failed <- table$case[table$expected != table$found]
  result <- c(list(passed = length(failed) == 0, failed = failed, table = table), engine_info())
  structure(result, class = "mixwell_self_check")
}

format.mixwell_self_check <- function(x, ...) {
  cases <- sprintf("%d cases (%s, threads: %d)", nrow(x$table), x$isa, x$threads)
  if (x$passed) {
    return(paste("All", cases, "give the recorded bits."))
  }
  paste0(
    "Of ",
    cases,
    ", these give other bits than recorded: ",
    paste(x$failed, collapse = "; "),
    "."
  )
}
