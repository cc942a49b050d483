\name{dist_kde}
\alias{dist_kde}
\alias{dist_empirical}
\title{Distributions Built from Data}
\description{A kernel density estimate, evaluated exactly; and a cdf through given points.}
\usage{
dist_kde(data, kernel = "Gaussian", bandwidth = NULL, bounded_by_data = TRUE,
         weights = NULL, bounds = NULL)
dist_empirical(x, p = NULL, p_transform = "NormalZ", p_descending = FALSE)
}
\arguments{
\item{data}{The sample.}
\item{kernel}{\code{"Gaussian"}, \code{"Epanechnikov"}, \code{"Triangular"} or \code{"Uniform"}.}
\item{bandwidth}{The sd of a Gaussian kernel or the half-width of another; or the rule
\code{"silverman"}, \code{"scott"} or \code{"sheather-jones"}. By default \code{s * (4 / (3 * n))^0.2}.}
\item{bounded_by_data}{Conditions all but the density and the likelihood on the range of the data.}
\item{weights}{Whole numbers count repeats; other weights are relative.}
\item{bounds}{Two physical limits at which to reflect the kernels instead.}
\item{x}{Ascending points; or without \code{p} a sample, placed at (i - 1/2) / n.}
\item{p}{The cumulative probability at each point. The rest lies in atoms at the ends.}
\item{p_transform}{Between points, \code{"NormalZ"} is linear in the normal score and \code{"None"} in p.}
\item{p_descending}{Whether \code{p} holds exceedance probabilities.}
}
\value{A \link{Distribution}. A kernel density has \code{$bandwidth}.}
\examples{
modes(dist_kde(faithful$eruptions))
}
