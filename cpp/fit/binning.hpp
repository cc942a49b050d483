#pragma once

#include <optional>

#include "fit/observations.hpp"

namespace mixwell {

// A few thousand weighted values that stand for very many plain ones, from one pass that needs no
// sort and does not depend on their order. The least, the greatest and those in `kept` stay exact.
// Nothing if the data are few, or not plain.
std::optional<Observations> binned(const Observations& data, Interval kept = {kNaN, kNaN});

}  // namespace mixwell
