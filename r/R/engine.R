# The seam to the engine: calls, conditions and settings.

# `.fill` names the arrays that the operation is to fill, with their lengths. They come first in
# the result. `.progress` is called with the number of records done.
engine <- function(.operation, ..., .fill = NULL, .progress = NULL) {
  if (!is.null(.fill)) {
    storage.mode(.fill) <- "double"
  }
  .Call(C_call, .operation, list(...), .fill, .progress)
}

signal <- function(class, message) {
  stop(errorCondition(message, class = c(class, "mixwell_error")))
}

refuse <- function(...) signal("mixwell_invalid", paste0(...))

engine_failed <- function(status, message) {
  class <- c("mixwell_invalid", "mixwell_fit_error", "mixwell_no_memory", "mixwell_internal")
  # A quoted name may have been cut inside a character.
  signal(class[status], in_r_terms(iconv(message, "UTF-8", "UTF-8", sub = "?")))
}

# The engine's messages count from 0 and spell arguments as Python does.
in_r_terms <- function(text) {
  places <- gregexpr("(?<=at position |in row |at point )[0-9]+", text, perl = TRUE)
  regmatches(text, places) <- lapply(regmatches(text, places), function(place) {
    sprintf("%.0f", as.double(place) + 1)
  })
  spellings <- c(
    " (counting from 0)" = "",
    "=True" = "=TRUE",
    "=False" = "=FALSE",
    "Observations.intervals" = "observed_intervals()"
  )
  for (old in names(spellings)) {
    text <- gsub(old, spellings[[old]], text, fixed = TRUE)
  }
  text
}

set_threads <- function(n) invisible(engine("set_threads", threads = n))

engine_info <- function() engine("engine_info")

report <- function(text, ...) structure(list(text = text, ...), class = "mixwell_report")

format.mixwell_report <- function(x, ...) x$text

print.mixwell_report <- function(x, ...) {
  cat(sub("\n*$", "\n", format(x, ...)))
  invisible(x)
}
