// Every number that the explorer's page can show.
#pragma once

#include "fit/observations.hpp"

namespace mixwell {

// Reads families and kind, as `compare` does. Missing rows are left out and counted.
Value explorer_content(const Observations& given, const Value& options);

}  // namespace mixwell
