# The R side of solvers.py. Each line of standard input names a task; the reply is its time in seconds.
# Arrays travel as raw doubles in the folder given as the first argument.
folder <- commandArgs(TRUE)[1]
doubles <- function(name) {
  file <- file.path(folder, name)
  readBin(file, "double", file.size(file) / 8)
}
if (requireNamespace("glmnet", quietly = TRUE)) glmnet::glmnet.control(fdev = 0, devmax = 1)

input <- file("stdin", "r")
while (length(line <- readLines(input, 1))) {
  words <- strsplit(line, " ")[[1]]
  if (words[1] == "has") {
    cat(as.integer(requireNamespace(words[2], quietly = TRUE)), "\n")
  } else if (words[1] == "load") {
    y <- doubles("y")
    X <- matrix(doubles("X"), length(y))
    alphas <- doubles("alphas")
    folds <- doubles("folds") + 1
    cat(0, "\n")
  } else {
    ratio <- as.numeric(words[3])
    tolerance <- as.numeric(words[4])
    start <- Sys.time()
    fit <- switch(words[1],
      path = glmnet::glmnet(X, y, words[2], alpha = ratio, lambda = alphas, thresh = tolerance, maxit = 1e8),
      validation = glmnet::cv.glmnet(X, y, family = words[2], lambda = alphas, foldid = folds, thresh = tolerance)$glmnet.fit,
      subsets = leaps::regsubsets(X, y, nvmax = ncol(X), really.big = TRUE)
    )
    seconds <- as.numeric(Sys.time() - start, units = "secs")
    result <- if (words[1] == "subsets") fit$ress[-1] else as.matrix(fit$beta)
    writeBin(as.vector(result), file.path(folder, "result"))
    cat(seconds, "\n")
  }
  flush(stdout())
}
