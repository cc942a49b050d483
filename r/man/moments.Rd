\name{moments}
\alias{moments}
\alias{variance}
\alias{modes}
\alias{entropy}
\alias{support}
\alias{linear_moments}
\title{Summaries of a Distribution}
\description{
A distribution also has methods for \code{mean}, \code{median}, \code{quantile}, \code{summary} and
\code{simulate}. A moment that does not exist is Inf or NaN.
}
\usage{
moments(d)
variance(d)
modes(d)
entropy(d)
support(d)
linear_moments(x)
}
\arguments{
\item{d}{A distribution of one variable.}
\item{x}{Such a distribution, or a sample.}
}
\value{
\code{moments} gives the mean, median, global mode, sd, skewness, kurtosis (3 for a normal), minimum
and maximum; \code{modes} every local mode, ascending; \code{linear_moments} the first two L-moments,
L-skewness and L-kurtosis. Entropy is in nats.
}
\examples{
moments(Gumbel(location = 0, scale = 1))
}
