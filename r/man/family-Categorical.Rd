% Written by `make generated`.
\name{Categorical}
\alias{Categorical}
\title{The Categorical Distribution}
\description{One of k classes, numbered from 0: P(X = i) = p[i].}
\usage{
Categorical(..., p)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{p}{Must be a list of probabilities that sum to 1.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
