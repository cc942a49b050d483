#include "math/special.hpp"

#include "math/boost.hpp"
// The settings above come first.
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/polygamma.hpp>
#include <boost/math/special_functions/zeta.hpp>

namespace mixwell::special {

double log_gamma_1p(double x) {
  return std::abs(x) < 0.5 ? boost::math::log1p(boost::math::tgamma1pm1(x))
                           : boost::math::lgamma(1 + x);
}

double polygamma(int order, double x) { return boost::math::polygamma(order, x); }

double zeta(int order) { return boost::math::zeta(static_cast<double>(order)); }

}  // namespace mixwell::special
