// The table of vector functions. It exists once per instruction set; all give the same bits.
#pragma once

#include "kernels/family.hpp"

namespace mixwell {

// The parts of a mixture whose rows (see kRow) lie one after another.
struct MixtureShape {
  size_t parts;
  const int* variables;  // of each part
  const double* log_weights;
};

struct CompositeKernels;
struct JointKernels;

struct Kernels {
  const char* isa;
  const Family* const* families;
  size_t family_count;
  const CompositeKernels* composite;
  const JointKernels* joint;

  void (*exp)(const double* x, double* out, size_t n);
  void (*log)(const double* x, double* out, size_t n);
  void (*log1p)(const double* x, double* out, size_t n);
  void (*log1mexp)(const double* x, double* out, size_t n);
  void (*probit)(const double* p, double* out, size_t n);
  void (*normal_tail)(Tail, const double* z, double* out, size_t n);
  double (*sum)(const double* x, size_t n);
  // Gives every zero and every NaN one bit pattern, and tells whether there was a NaN.
  bool (*normalise)(double* x, size_t n);
  bool (*any_outside)(Interval, const double* x, size_t n);
  // The least and greatest value, or the whole line unless all are whole numbers below 2^52.
  Interval (*whole_range)(const double* x, size_t n);
  // out = log sum over k of exp(offsets[k] + rows[k * stride]), for each of n columns.
  void (*log_sum_exp)(const double* rows, size_t stride, const double* offsets, size_t count,
                      double* out, size_t n);
  void (*uniforms)(Stream, double* out, size_t n);

  // Adds n points (a multiple of kLanes) to the sums listed in kernels/mixture_sums.hpp, which are
  // kept in kLanes lanes each until `fold` totals them.
  void (*add_mixture_sums)(const MixtureShape&, double* rows, const double* weights, size_t n,
                           double* scratch, double* lanes);
  void (*fold)(const double* lanes, size_t count, double* totals);
};

// The widest table that the CPU and MIXWELL_ISA allow.
const Kernels& kernels();

}  // namespace mixwell
