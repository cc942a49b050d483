// The lexical order of the rows of data.
#pragma once

#include "multivariate/fit/cases.hpp"

namespace mixwell {

// The numbers of the rows that count, in order of their values and then of their weights. They are
// doubles, so that a table can keep its weights in their place.
Vector lexical_order(const Cases& cases, const CompleteCases& complete);

}  // namespace mixwell
