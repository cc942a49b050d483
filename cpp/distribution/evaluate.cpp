#include "distribution/evaluate.hpp"

#include <numeric>

#include "base/threads.hpp"

namespace mixwell {
namespace {

// Far out, log pdf - log sf cancels. The cumulative hazard H is still accurate and smooth there,
// so the hazard is H times the numerical slope of log H.
double hazard_from_slope(const Distribution& law, double x, double cumulative) {
  const auto slope = [&](double h) {
    std::array<double, 4> y{};
    h = (x + h) - x;
    law.tail({true, true}, std::array{x - 2 * h, x - h, x + h, x + 2 * h}, y.data());
    return (8 * log(y[2] / y[1]) - log(y[3] / y[0])) / (12 * h);
  };
  const double room = min(abs(x - law.bulk().centre), law.support.upper - x);
  return cumulative * slope(1e-3 * min(room, 1 / slope(1e-7 * room)));
}

// f / sf; at an atom, P(X = x) / P(X >= x).
void hazard(const Distribution& law, Points x, double* out) {
  Block log_sf;
  law.tail({true, true}, x, log_sf.data());
  law.has_atoms ? law.Distribution::pdf(x, out, true) : law.density(x, out, true);
  for (size_t i = 0; i < x.size(); ++i) {
    const bool atom = law.has_atoms && is_finite(x[i]) && law.next_atom(x[i]) == x[i];
    const double at_risk = atom ? log_add_exp(log_sf[i], out[i]) : log_sf[i];
    out[i] = at_risk == -kInf ? kInf : out[i] - at_risk;
  }
  kernels().exp(out, out, x.size());
  for (size_t i = 0; !law.has_atoms && i < x.size(); ++i) {
    if (log_sf[i] < -1e4 && log_sf[i] > -kInf) {
      if (const double h = hazard_from_slope(law, x[i], -log_sf[i]); h >= 0) out[i] = h;
    }
  }
}

void check_range(Points x, double least, double most, const char* requirement) {
  if (!kernels().any_outside({least, most}, x.data(), x.size())) return;
  for (const double value : x)
    require(!(value < least || value > most), requirement, ", not ", value);
}

void evaluate_block(const Distribution& law, Function function, Points x, double* out) {
  switch (function) {
    case Function::pdf: return law.pdf(x, out, false);
    case Function::log_pdf: return law.pdf(x, out, true);
    case Function::pmf: return law.mass(x, out, false);
    case Function::log_pmf: return law.mass(x, out, true);
    case Function::cdf: return law.tail({false, false}, x, out);
    case Function::log_cdf: return law.tail({false, true}, x, out);
    case Function::sf: return law.tail({true, false}, x, out);
    case Function::log_sf: return law.tail({true, true}, x, out);
    case Function::hazard: return hazard(law, x, out);
    case Function::cumulative_hazard:
      law.tail({true, true}, x, out);
      for (size_t i = 0; i < x.size(); ++i) out[i] = -out[i];
      return;
    case Function::quantile:
    case Function::isf:
      check_range(x, 0, 1, "a probability must be from 0 to 1");
      return law.invert(function == Function::isf, x, out);
    case Function::return_level: {
      check_range(x, 1, kInf, "a return period must be at least 1");
      Block p;
      for (size_t i = 0; i < x.size(); ++i) p[i] = 1 / x[i];
      return law.invert(true, {p.data(), x.size()}, out);
    }
  }
}

// Gives zeros and NaNs one bit pattern each, and refuses a NaN that no input explains. Tells
// whether there was one.
bool finish(const Distribution& law, Points x, double* out, const double* second = nullptr) {
  if (!kernels().normalise(out, x.size())) return false;
  for (size_t i = 0; i < x.size(); ++i) {
    require(!is_nan(out[i]) || is_nan(x[i]) || (second && is_nan(second[i])), law.family(),
            " cannot be evaluated at ", x[i],
            " in double precision; its parameters are too extreme, so rescale the variable");
  }
  return true;
}

bool evaluate_directly(const Distribution& law, Function function, Points x, double* out) {
  std::atomic<bool> missing = false;
  parallel_pieces(x.size(), kPiece, [&](size_t first, size_t count) {
    in_blocks(x.subspan(first, count), out + first, [&](Points block, double* results) {
      evaluate_block(law, function, block, results);
      if (finish(law, block, results)) missing = true;
    });
  });
  return missing;
}

// Counts repeat, so a long array of them is served from the values over their range.
bool evaluate_by_table(const Distribution& law, Function function, Points x, double* out) {
  const Interval range = kernels().whole_range(x.data(), x.size());
  if (!(range.upper - range.lower < 0.5 * static_cast<double>(x.size()))) return false;
  std::vector<double> counts(static_cast<size_t>(range.upper - range.lower) + 1),
      table(counts.size());
  std::iota(counts.begin(), counts.end(), range.lower);
  evaluate_directly(law, function, counts, table.data());
  parallel_pieces(x.size(), 8 * kPiece, [&](size_t first, size_t count) {
    for (size_t i = first; i < first + count; ++i) {
      out[i] = table[static_cast<std::int64_t>(x[i] - range.lower)];
    }
  });
  return true;
}

}  // namespace

bool evaluate(const Distribution& law, Function function, Points x, double* out) {
  const bool counts = !law.has_density && function < Function::quantile && x.size() >= 32;
  if (counts && evaluate_by_table(law, function, x, out)) return false;
  return evaluate_directly(law, function, x, out);
}

void probability(const Distribution& law, Points a, Points b, bool log, double* out) {
  parallel_pieces(a.size(), kPiece, [&](size_t first, size_t count) {
    in_blocks(a.subspan(first, count), out + first, [&](Points block, double* results) {
      const Points ends = b.subspan(results - out, block.size());
      law.log_interval(block, ends, results);
      for (size_t i = 0; i < block.size(); ++i) results[i] = min(results[i], 0.0);
      if (!log) kernels().exp(results, results, block.size());
      finish(law, block, results, ends.data());
    });
  });
}

void draw(const Distribution& law, uint64_t seed, std::span<double> out) {
  for_each_draw_block(seed, out.size(),
                      [&law, x = out.data()](Stream stream, size_t first, size_t n) {
                        law.draw(stream, x + first, n), finish_draws(law, x + first, n);
                      });
}

void finish_draws(const Distribution& law, double* draws, size_t n) {
  if (kernels().normalise(draws, n))
    refuse(law.family(), " has parameters too extreme to draw from");
}

void for_each_draw_block(uint64_t seed, size_t n,
                         const std::function<void(Stream, size_t, size_t)>& draw) {
  parallel_pieces(n, kPiece, [&](size_t first, size_t count) {
    for (size_t i = first; i < first + count; i += kBlock) {
      draw({seed, i}, i, std::min(kBlock, first + count - i));
    }
  });
}

double sum_in_blocks(size_t n, const std::function<void(size_t, size_t, double*)>& terms) {
  std::vector<double> sums((n + kBlock - 1) / kBlock);
  parallel_pieces(n, kPiece, [&](size_t first, size_t count) {
    Block values;
    for (size_t i = first; i < first + count; i += kBlock) {
      const size_t size = std::min(kBlock, first + count - i);
      terms(i, size, values.data());
      sums[i / kBlock] = kernels().sum(values.data(), size);
    }
  });
  return kernels().sum(sums.data(), sums.size());
}

}  // namespace mixwell
