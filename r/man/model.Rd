\name{model}
\alias{model}
\alias{model_univariate}
\alias{model_mixture}
\alias{model_competing_risks}
\alias{model_multivariate}
\alias{model_distribution}
\title{Models to Be Fitted}
\description{Families and options, perhaps with data, for \code{\link{fit_mle}} and \code{\link{fit_many}}.}
\usage{
model_univariate(family, data = NULL, ...)
model_mixture(families, data = NULL, ...)
model_competing_risks(families, data = NULL, minimum_of = TRUE, ...)
model_multivariate(family, data = NULL, margins = NULL, ...)
model_distribution(model, parameters)
}
\arguments{
\item{family}{A name; \code{"Count"} picks the likeliest count family. For several variables,
\code{"MultivariateNormal"}, \code{"GaussianCopula"}, or a family for each independent column.}
\item{families}{One for each component. For several variables, each is \code{"MultivariateNormal"},
or in a list a vector with a family for each column.}
\item{data}{Numbers, a table or \code{\link{Observations}}.}
\item{minimum_of}{True for the minimum of independent variables, false for the maximum.}
\item{margins}{For a copula, each column's family or its model of one variable.}
\item{\dots}{Options, in which a bare name means every component that has that parameter.
\describe{
\item{\code{zero_inflated}}{Adds a point mass at zero.}
\item{\code{fixed}}{Values at which to hold parameters, such as \code{c(n = 12, mean_1 = 0)}.}
\item{\code{free}}{Parameters with a default that should be estimated.}
\item{\code{shared}}{Parameters with one value in all components.}
\item{\code{missing}}{Whether to \code{"raise"} an error for NA, or \code{"drop"} it.}
\item{\code{covariance}}{For normals, \code{"full"}, \code{"tied"}, \code{"diagonal"} or \code{"spherical"}.}
\item{\code{ridge}}{For normals, the share of each column's variance to add to each component's.}
}}
\item{model}{A model.}
\item{parameters}{Values by name, a row of a table, or the ordered vector.}
}
\value{
A model, with \code{spec}, \code{parameter_names} and \code{data} under \code{$}.
\code{model_distribution} gives the distribution that has the parameters.
}
\examples{
model <- model_mixture(c("Normal", "Normal"), faithful$waiting, shared = "sd")
model$parameter_names
model_distribution(model, coef(fit_mle(model)))
}
