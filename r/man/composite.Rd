\name{composite}
\alias{composite}
\alias{dist_mixture}
\alias{dist_truncated}
\alias{dist_competing_risks}
\alias{dist_convolution}
\alias{dist_compound}
\alias{dist_spliced}
\alias{posterior}
\alias{classify}
\alias{distances}
\title{Distributions Built from Others}
\description{
Mixtures, truncations, minima and maxima, sums of independent counts, sums of a random number of
counts, and a body joined to a tail. Each takes any distributions, other composites included.
}
\usage{
dist_mixture(components, weights, zero_inflated = FALSE, zero_weight = 0)
dist_truncated(d, min = -Inf, max = Inf)
dist_competing_risks(components, minimum_of = TRUE, dependency = "Independent",
                     correlation = NULL)
dist_convolution(components)
dist_compound(count, term)
dist_spliced(body, tail, threshold, tail_weight = NULL)
posterior(d, x)
classify(d, x)
distances(d)
}
\arguments{
\item{components}{A list of distributions. Those of a mixture may have several variables.}
\item{weights}{One for each component. They must sum to 1 within 1e-6.}
\item{zero_inflated, zero_weight}{Adds this mass at zero, and scales the weights to make room.}
\item{d}{A distribution; for the last three functions, a mixture.}
\item{min, max}{The limits, both included.}
\item{minimum_of}{True for the minimum, false for the maximum.}
\item{dependency}{\code{"Independent"}, \code{"PerfectlyPositive"}, \code{"PerfectlyNegative"} or
\code{"CorrelationMatrix"}.}
\item{correlation}{For the last of those, the correlation of the variables' normal scores.}
\item{count, term}{The law of the number of terms, and that of each.}
\item{body, tail, threshold}{The laws at or below the threshold, and above it.}
\item{tail_weight}{P(X > threshold); by default the body's own.}
\item{x}{Values, or rows of several variables.}
}
\value{
A \link{Distribution}, with any \code{components}, \code{weights} and \code{zero_weight} under \code{$}.
\code{posterior} gives a matrix with each class's probability at each point, and \code{classify} the
likeliest class, from 1; an extra zero is the last class. \code{distances} gives the total variation
between the components.
}
\examples{
d <- dist_mixture(list(Poisson(rate = 1), Poisson(rate = 8)), c(0.7, 0.3))
posterior(d, 2:5)
mean(dist_truncated(d, min = 1))
}
