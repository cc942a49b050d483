% Written by `make generated`.
\name{LogPearsonTypeIII}
\alias{LogPearsonTypeIII}
\alias{LP3}
\title{The LogPearsonTypeIII Distribution}
\description{log10 X is PearsonTypeIII: the usual law of flood frequency in the United States. Elsewhere in R it is \code{lmom::cdfpe3(log10(x), c(mean_log10, sd_log10, skew_log10))}.}
\usage{
LogPearsonTypeIII(..., mean_log10, sd_log10, skew_log10)
LP3(..., mean_log10, sd_log10, skew_log10)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{mean_log10}{Must be finite.}
\item{sd_log10}{Must be positive and finite.}
\item{skew_log10}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
