// Scalar special functions from Boost.Math. They are compiled once, so every kernel may call them.
#pragma once

namespace mixwell::special {

double log_gamma_1p(double x);  // log Gamma(1 + x), accurate near x = 0
double polygamma(int order, double x);
double zeta(int order);

}  // namespace mixwell::special
