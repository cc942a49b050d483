% Written by `make generated`.
\name{LogNormal}
\alias{LogNormal}
\title{The LogNormal Distribution}
\description{log10 X is normal: F(x) = Phi((log10(x) - mean_log10) / sd_log10). Elsewhere in R it is \code{plnorm(x, mean_log10 * log(10), sd_log10 * log(10))}.}
\usage{
LogNormal(..., mean_log10 = NULL, sd_log10 = NULL, meanlog = NULL, sdlog = NULL)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{mean_log10}{Must be finite.}
\item{sd_log10}{Must be positive and finite.}
\item{meanlog}{In place of \code{mean_log10}.}
\item{sdlog}{In place of \code{sd_log10}.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
