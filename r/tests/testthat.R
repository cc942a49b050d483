library(testthat)
library(mixwell)

set_threads(2)
test_check("mixwell")
