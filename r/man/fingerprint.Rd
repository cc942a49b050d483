\name{fingerprint}
\alias{fingerprint}
\alias{self_check}
\alias{engine_info}
\alias{set_threads}
\title{The Same Bits Everywhere}
\description{
Results do not depend on the language, the instruction set or the number of threads.
\code{fingerprint} hashes one, for comparison with Python's \code{mw.fingerprint}. \code{self_check}
runs the engine's cases on this machine and compares them with its record.

R and Python may parse the same decimal text to different doubles, so compare the fingerprints of
the data first.
}
\usage{
fingerprint(x)
self_check()
engine_info()
set_threads(n)
}
\arguments{
\item{x}{A fit, a distribution, or numbers. A matrix is read row by row, as in NumPy.}
\item{n}{The number of threads: by default \env{MIXWELL_NUM_THREADS}, or every core.}
}
\value{
A string; a list of whether all \code{passed}, the cases that \code{failed} and the whole \code{table};
and a list of \code{isa}, \code{threads} and \code{version}.
}
\examples{
fingerprint(rdist(5, Normal(mean = 0, sd = 1), seed = 1))
}
