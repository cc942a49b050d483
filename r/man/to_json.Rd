\name{to_json}
\alias{to_json}
\alias{from_json}
\title{Saving Distributions and Fits}
\description{
Text that R and Python both load unchanged, in this and every later release. A fit's text includes
its data. \code{\link{saveRDS}} works too.
}
\usage{
to_json(x)
from_json(text)
}
\arguments{
\item{x}{A distribution or fit.}
\item{text}{The JSON, whole or in lines.}
}
\value{A string; and the distribution or fit.}
\examples{
from_json(to_json(Normal(mean = 0, sd = 1)))
}
