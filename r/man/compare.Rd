\name{compare}
\alias{compare}
\alias{likelihood_ratio_test}
\title{Choosing among Models}
\description{
Fits families alone and in mixtures, and ranks them; or tests a fit against a larger model by a
parametric bootstrap.
}
\usage{
compare(data, families = NULL, max_components = 2, criterion = "bic", kind = NULL)
likelihood_ratio_test(fit, larger = NULL, replicates = 199, seed = 0)
}
\arguments{
\item{data}{Numbers, a table or \code{\link{Observations}}.}
\item{families}{Names to try alone and in every combination; in a list, a vector is one given
mixture. By default, the common families whose support covers the data. For several columns:
\code{"MultivariateNormal"}, forms of its covariance, families for all columns, or vectors with one
for each.}
\item{max_components}{The size of the largest combination.}
\item{criterion}{\code{"bic"}, \code{"aic"}, \code{"aicc"}, \code{"bicc"} or \code{"icl"}.}
\item{kind}{\code{"continuous"} or \code{"counts"}. Needed only for whole numbers whose least is from 0 to 9.}
\item{fit}{The fit of the null model.}
\item{larger}{A model or fit; by default, one more copy of the last component.}
\item{replicates, seed}{See \code{\link{quantile_interval}}.}
}
\value{
A list of the \code{table}, best first; the \code{best} fit; and the \code{fits} of the rows that
succeeded. The test gives its \code{statistic}, \code{p_value}, \code{replicates} and how many \code{failed}.
}
\examples{
compare(faithful$eruptions, c("Normal", "Gamma"))
}
