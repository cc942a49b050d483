# Rscript proof.R FOLDER: runs the engine's cases through the R binding, and writes each one's raw
# bytes to FOLDER/1, FOLDER/2, ...
inside <- asNamespace("mixwell")
engine <- inside$engine

# Numbers and flags as doubles, text as UTF-8 and distributions as their JSON, in order.
leaves <- function(tree) {
  if (is.list(tree)) {
    return(unlist(lapply(tree, leaves), use.names = FALSE))
  }
  if (is.character(tree)) charToRaw(tree[[1]]) else writeBin(as.double(tree), raw())
}

run <- function(step) {
  arguments <- step$arguments
  sizes <- unlist(step$buffers)
  if (step$operation == "evaluate" && inherits(arguments$distribution, "mixwell_handle")) {
    return(.Call(inside$C_evaluate, arguments$distribution, arguments$`function`, arguments$x))
  }
  result <- do.call(engine, c(list(step$operation, .fill = sizes), arguments))
  if (is.null(sizes)) result else c(result[length(result)], result[-length(result)])
}

cases <- engine("proof_cases")
for (i in seq_along(cases)) {
  results <- lapply(cases[[i]]$calls, function(step) {
    tryCatch(run(step), mixwell_invalid = function(e) "refused", mixwell_fit_error = function(e) {
      "refused"
    })
  })
  writeBin(leaves(results), file.path(commandArgs(TRUE)[1], i))
}
