#include "kernels/joint_sums.hpp"
#include "kernels/normal_orthants.hpp"

namespace mixwell::inline MIXWELL_ISA {

extern const JointKernels kJointKernels;
constexpr JointKernels kJointKernels{
    .upper_orthants = upper_orthants,
    .add_lattice_points = add_lattice_points,
    .squared_lengths = squared_lengths,
    .share_out = share_out,
    .add_scatter = add_scatter,
    .add_exact_products = add_exact_products,
};

}  // namespace mixwell::inline MIXWELL_ISA
