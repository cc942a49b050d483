\name{MultivariateNormal}
\alias{MultivariateNormal}
\alias{dist_independent}
\alias{dist_gaussian_copula}
\alias{marginal}
\alias{conditional}
\alias{any_exceeds}
\alias{mahalanobis_distance}
\title{Distributions of Several Variables}
\description{
Rows are points. Variables are positions from 1, or names, to which labelled columns are matched.
\code{\link{ddist}}, \code{\link{pdist}}, \code{\link{rdist}}, \code{\link{probability}},
\code{\link{dist_mixture}}, \code{mean} and \code{\link{covariance}} all apply.
}
\usage{
MultivariateNormal(mean, covariance, names = NULL)
dist_independent(margins, names = NULL)
dist_gaussian_copula(margins, correlation, names = NULL)
marginal(d, variables)
conditional(d, given)
any_exceeds(d, x, tolerance = 1e-5, return_error = FALSE)
mahalanobis_distance(d, x)
}
\arguments{
\item{mean, covariance}{A vector, and a symmetric, positive definite matrix.}
\item{names}{Those of the variables; by default, any on the other arguments.}
\item{margins}{A list with each variable's distribution.}
\item{correlation}{That of the normal scores: a matrix, or for two variables a number.}
\item{d}{A distribution of several variables.}
\item{variables}{Positions or names.}
\item{given}{Values by name or position, such as \code{c(waiting = 70)} or \code{c("2" = 70)}.}
\item{x}{One point, or a table of them.}
\item{tolerance}{The absolute error of a normal probability that limits four or more variables.}
\item{return_error}{Adds the estimated errors as the attribute \code{error}.}
}
\value{
A distribution, with \code{ndim}, \code{names} and for a copula \code{score_correlation} under
\code{$}. One with a single variable is an ordinary \link{Distribution}. \code{any_exceeds} is
1 - cdf, accurate when small. \code{mahalanobis_distance} is not squared.
}
\examples{
d <- MultivariateNormal(colMeans(faithful), covariance(faithful))
pdist(c(3, 70), d)
conditional(d, c(waiting = 70))
}
