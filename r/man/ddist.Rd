\name{ddist}
\alias{ddist}
\alias{pdist}
\alias{qdist}
\alias{rdist}
\alias{dpqr}
\title{Density, Distribution Function, Quantiles and Draws}
\description{
These serve every distribution, which may also be the first argument. \code{dpqr} makes the four
functions that other packages ask for.
}
\usage{
ddist(x, dist, log = FALSE)
pdist(q, dist, lower.tail = TRUE, log.p = FALSE, ...)
qdist(p, dist, lower.tail = TRUE, log.p = FALSE)
rdist(n, dist, seed = NULL, labels = FALSE)
dpqr(dist)
}
\arguments{
\item{x, q}{Values. For several variables, one point or a table with a row for each.}
\item{p}{Probabilities. One outside [0, 1] gives NaN with a warning.}
\item{n}{The number of draws, or a vector of that length.}
\item{dist}{A distribution. For \code{dpqr}, also the name of a family.}
\item{log, log.p}{Whether densities and probabilities are logs.}
\item{lower.tail}{If false, probabilities are P(X > x): for several variables, that all exceed.}
\item{seed}{A whole number, which gives the same draws as in Python and leaves R's generator
alone. Without one, \code{\link{set.seed}} governs the draws.}
\item{labels}{For a mixture, gives a list of the draws \code{x} and their components \code{labels}.}
\item{\dots}{For several variables, \code{tolerance} and \code{return_error}: see
\code{\link{any_exceeds}}.}
}
\value{
Numbers with the names and dimensions of the argument. NA gives NA. At an atom the density is its mass.

\code{dpqr} gives a list of the functions \code{d}, \code{p}, \code{q} and \code{r}. Those of a family
take its parameters and recycle them, and give NaN with a warning for a bad one. Where a parameter
is called \code{p} or \code{n}, the first argument is \code{prob} or \code{nn}.
}
\examples{
d <- GEV(location = 10, scale = 2, xi = 0.1)
pdist(1e6, d, lower.tail = FALSE, log.p = TRUE)
qdist(c(0.5, 0.99, NA), d)
dgev <- dpqr("GEV")$d
dgev(12, location = 10, scale = 1:3, xi = 0.1)
}
