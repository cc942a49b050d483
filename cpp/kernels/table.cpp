#include "kernels/arrays.hpp"
#include "kernels/exp_sums.hpp"
#include "kernels/gauss_sums.hpp"
#include "kernels/mixture_sums.hpp"
#include "math/range.hpp"

namespace mixwell::inline MIXWELL_ISA {

// The build lists the files of cpp/families in families.inc.
#define MIXWELL_FAMILY(name) extern const Family k##name;
#include "families.inc"
#undef MIXWELL_FAMILY

constexpr const Family* kFamilies[] = {
#define MIXWELL_FAMILY(name) &k##name,
#include "families.inc"
};

constexpr CompositeKernels kCompositeKernels{
    .add_multiple = add_multiple,
    .range = range_of,
    .power_sums = power_sums,
    .whole_power_sums = whole_power_sums,
    .gauss_density = gauss_density,
    .gauss_tail = gauss_tail,
};

extern const JointKernels kJointKernels;
extern const Kernels kKernels;
constexpr Kernels kKernels{
    .isa = MIXWELL_ISA_NAME,
    .families = kFamilies,
    .family_count = sizeof kFamilies / sizeof(const Family*),
    .composite = &kCompositeKernels,
    .joint = &kJointKernels,
    .exp = each<exp<Pack>>,
    .log = each<log<Pack>>,
    .log1p = each<log1p<Pack>>,
    .log1mexp = each<log1mexp<Pack>>,
    .probit = each<probit<Pack>>,
    .normal_tail = normal_tails,
    .sum = sum,
    .normalise = normalise,
    .any_outside = any_outside,
    .whole_range = whole_range,
    .log_sum_exp = log_of_exp_sums,
    .uniforms = uniforms,
    .add_mixture_sums = MixtureSums::add,
    .fold = MixtureSums::fold,
};

}  // namespace mixwell::inline MIXWELL_ISA
