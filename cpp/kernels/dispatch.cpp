#include <cstdlib>
#include <string_view>

#include "base/error.hpp"
#include "kernels/kernels.hpp"

namespace mixwell {

inline namespace baseline {
extern const Kernels kKernels;
}
namespace avx2 {
extern const Kernels kKernels;
}
namespace avx512 {
extern const Kernels kKernels;
}

namespace {

const Kernels& choose() {
  const char* variable = std::getenv("MIXWELL_ISA");
  const std::string_view widest = variable != nullptr && *variable != 0 ? variable : "avx512";
  const auto is = [&](std::string_view name) { return same_ignoring_case(widest, name); };
  require(is("baseline") || is("neon") || is("avx2") || is("avx512"),
          "MIXWELL_ISA must be baseline, avx2 or avx512, not '", widest, "'");
#if defined(__x86_64__) && !defined(MIXWELL_ONE_WIDTH)
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
  if (is("avx512") && has_avx512) return avx512::kKernels;
  if ((is("avx512") || is("avx2")) && __builtin_cpu_supports("avx2")) return avx2::kKernels;
#endif
  return baseline::kKernels;
}

}  // namespace

const Kernels& kernels() {
  static const Kernels& chosen = choose();
  return chosen;
}

}  // namespace mixwell
