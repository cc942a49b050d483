\name{plot_overlay}
\alias{plot_overlay}
\alias{plot.mixwell_law}
\alias{plot.mixwell_fit}
\alias{plot.mixwell_ranking}
\alias{lines.mixwell_law}
\alias{plot_histogram}
\alias{plot_qq}
\alias{plot_by_component}
\alias{plot_scatter}
\alias{plot_conditional}
\alias{chart}
\title{Pictures of Data, Distributions and Fits}
\description{
Draws in base graphics, from the same numbers as the Python package. Weights, ties, censoring and
truncation are allowed for, by the Kaplan-Meier or Turnbull estimate where that is needed.
}
\usage{
\method{plot}{mixwell_law}(x, kind = "density", data = NULL, ...)
\method{plot}{mixwell_fit}(x, kind = "all", data = NULL, ...)
\method{plot}{mixwell_ranking}(x, kind = "density", top = NULL, ...)
\method{lines}{mixwell_law}(x, kind = "density", components = FALSE, ...)
plot_overlay(x, kind = "density", data = NULL, ..., add = FALSE)
plot_histogram(x, ...)
plot_qq(data, distribution = NULL, ...)
plot_by_component(data, classes, mixture = NULL, ...)
plot_scatter(data, distribution = NULL, ...)
plot_conditional(joint, given, ...)
chart(x = NULL, kind = "density", data = NULL, ..., label = NULL)
}
\arguments{
\item{x}{A distribution, a fit or a ranking. For \code{plot_overlay} and \code{chart} also a list of
distributions and fits, whose names label them. For \code{plot_histogram}, data.}
\item{kind}{\code{"density"} (or mass), \code{"cdf"}, \code{"sf"}, \code{"hazard"}, \code{"qq"},
\code{"pp"}, \code{"frequency"}, or \code{"all"} for four panels. For several variables
\code{"density"} or \code{"cdf"} as contours, \code{"scatter"}, \code{"marginals"},
\code{"conditional"}, \code{"qq"}, \code{"pp"} or \code{"all"}. For a ranking also \code{"ranking"}.}
\item{data}{Numbers, a table or \code{\link{Observations}}; by default those of a fit.}
\item{top}{How many fits: by default 3, or 15 for \code{"ranking"}.}
\item{components}{Whether the density of a lone mixture shows its weighted components.}
\item{add}{Whether to draw on the current plot, without a legend.}
\item{distribution, mixture, joint}{A distribution or a fit. Without one, \code{plot_qq} draws a
normal Q-Q plot with a line through the quartiles.}
\item{classes}{The component of each value, from 1, as \code{\link{rdist}} labels them.}
\item{given}{The values of some variables, by name.}
\item{label}{Of a lone distribution or fit, in the legend.}
\item{\dots}{Any of \code{name} (of the variable), \code{title} or \code{main}, \code{limits} or
\code{xlim}, \code{log} (\code{TRUE} for the variable on a logarithmic axis), \code{bins} (a number or
edges), \code{components}, \code{classes}, \code{label} and \code{level} (of bands; 0 for none).
For a frequency curve's interval, \code{method}, \code{replicates} and \code{seed} as in
\code{\link{quantile_interval}}. For several variables, \code{variables}, \code{given},
the probabilities of \code{contours} and the number
of \code{draws} to add. Except in \code{chart}, also \code{add}, \code{xlab}, \code{ylab},
\code{ylim}, and \code{col}, \code{lty} and \code{lwd} for the law's own line.}
}
\value{
The chart's numbers, invisibly: a list of \code{panels}, each with its axes and \code{layers}.
\code{chart} gives them without drawing.
}
\examples{
one <- fit_mle(model_univariate("Normal", faithful$waiting))
two <- fit_mle(model_mixture(c("Normal", "Normal"), faithful$waiting))
plot(two, name = "Waiting time (minutes)")
plot_overlay(list(one, two, dist_kde(faithful$waiting)))
plot_qq(faithful$eruptions)
plot(fit_mle(model_mixture(rep("MultivariateNormal", 2), faithful)))
}
