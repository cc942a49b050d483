#pragma once

#include <optional>

#include "fit/observations.hpp"

namespace mixwell {

// A few thousand weighted values that stand for very many plain ones, from one pass that needs no
// sort and does not depend on their order. The least and the greatest stay exact. Nothing if the
// data are few, or not plain.
std::optional<Observations> binned(const Observations& data);

}  // namespace mixwell
