// A law's public functions on whole arrays, spread over threads.
#pragma once

#include <functional>

#include "distribution/distribution.hpp"

namespace mixwell {

// In the order of mw_function.
enum class Function : std::uint8_t {
  pdf,
  log_pdf,
  pmf,
  log_pmf,
  cdf,
  log_cdf,
  sf,
  log_sf,
  hazard,
  cumulative_hazard,
  quantile,
  isf,
  return_level,
};

inline constexpr size_t kPiece = 32 * kBlock;  // of an array, for one task

// Tells whether any x was NaN.
bool evaluate(const Distribution& law, Function function, Points x, double* out);

// P(a < X <= b), pair by pair.
void probability(const Distribution& law, Points a, Points b, bool log, double* out);

void draw(const Distribution& law, uint64_t seed, std::span<double> out);

// Gives zeros one bit pattern, and refuses a NaN.
void finish_draws(const Distribution& law, double* draws, size_t n);

// Calls draw(stream, first, count) for each block of n draws.
void for_each_draw_block(uint64_t seed, size_t n,
                         const std::function<void(Stream, size_t, size_t)>& draw);

// The sum of term(first, count, out) over n items, in an order that n alone decides.
double sum_in_blocks(size_t n, const std::function<void(size_t, size_t, double*)>& terms);

}  // namespace mixwell
