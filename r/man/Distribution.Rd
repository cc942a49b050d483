\name{Distribution}
\alias{Distribution}
\alias{distribution_names}
\alias{fit_distribution}
\title{Distributions}
\description{
A distribution is an immutable object. Make one from a family's name, or with the family's own
constructor, such as \code{\link{GEV}} or \code{\link{GammaDistribution}}.
}
\usage{
Distribution(family, parameters)
distribution_names(kind = c("flat", "structured", "all"))
fit_distribution(family, data, method = "mle")
}
\arguments{
\item{family}{A name from \code{distribution_names()}, in any letter case.}
\item{parameters}{The flat vector, which may leave out trailing defaults; or values by name.}
\item{kind}{Whether to list the families, the composites or both.}
\item{data}{Numbers or \code{\link{Observations}}.}
\item{method}{Likelihood (\code{"mle"}), L-moments (\code{"lmom"}) or moments (\code{"mom"}).}
}
\value{
A distribution, whose \code{family} and \code{parameters} are read with \code{$}. Adding or
multiplying by a number gives another, and \code{==} compares two. Wherever a distribution is
expected, a fit stands for its own.
}
\seealso{\code{\link{ddist}}, \code{\link{moments}}, \link{composite}}
\examples{
d <- Distribution("Gamma", c(shape = 2, scale = 3))
d == GammaDistribution(shape = 2, scale = 3)
summary(2 * d + 1)
fit_distribution("GEV", rdist(100, d, seed = 1), method = "lmom")$parameters
}
