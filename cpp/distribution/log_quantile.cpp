#include "distribution/log_quantile.hpp"

#include <algorithm>
#include <cmath>

#include "base/threads.hpp"
#include "distribution/evaluate.hpp"
#include "distribution/roots.hpp"

namespace mixwell {
namespace {

bool has_reached(bool upper, double log_tail, double log_p) {
  return upper ? log_tail <= log_p : log_tail >= log_p;
}

// The least double at which the log tail has reached log p.
void bisect(const Distribution& law, bool upper, Points log_p, double* out) {
  const size_t n = log_p.size();
  Block low, middle, tail;
  low.fill(-kInf), std::fill_n(out, n, law.support.upper);
  for (int step = 0; step < 64; ++step) {
    for (size_t i = 0; i < n; ++i) middle[i] = middle_double(low[i], out[i]);
    law.tail({upper, true}, {middle.data(), n}, tail.data());
    for (size_t i = 0; i < n; ++i) {
      (has_reached(upper, tail[i], log_p[i]) ? out[i] : low[i]) = middle[i] + 0.0;
    }
  }
}

void solve_block(const Distribution& law, bool upper, Points log_p, double* out) {
  const size_t n = log_p.size();
  Block p, at, before;
  std::fill_n(out, n, kNaN);
  for (const bool other : {false, true}) {  // near 1, only the other tail has all the digits
    for (size_t i = 0; i < n; ++i) p[i] = other ? -expm1(log_p[i]) : exp(log_p[i]);
    redo_where(
        {p.data(), n}, out, [&](size_t i) { return other ? log_p[i] > -kLn2 : log_p[i] <= -kLn2; },
        [&](Points some, double* results) {
          evaluate(law, upper != other ? Function::isf : Function::quantile, some, results);
        });
  }
  if (law.has_atoms) {  // the rounding of exp can move the answer to the next atom
    law.tail({upper, true}, {out, n}, at.data());
    for (size_t i = 0; i < n; ++i) p[i] = std::nextafter(out[i], -kInf);
    law.tail({upper, true}, {p.data(), n}, before.data());
  }
  const auto is_unsettled = [&](size_t i) {
    if (!(log_p[i] > -kInf && log_p[i] < 0)) return false;
    return log_p[i] < log(kNearUnderflow) ||
           (law.has_atoms &&
            (!has_reached(upper, at[i], log_p[i]) || has_reached(upper, before[i], log_p[i])));
  };
  redo_where(log_p, out, is_unsettled,
             [&](Points some, double* results) { bisect(law, upper, some, results); });
}

}  // namespace

void log_quantile(const Distribution& law, bool upper, Points log_p, double* out) {
  for (const double value : log_p)
    require(!(value > 0), "the log of a probability must be at most 0, not ", value);
  parallel_pieces(log_p.size(), kPiece, [&](size_t first, size_t count) {
    in_blocks(log_p.subspan(first, count), out + first,
              [&](Points block, double* results) { solve_block(law, upper, block, results); });
  });
}

}  // namespace mixwell
