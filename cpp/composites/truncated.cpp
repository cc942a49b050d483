#include "composites/truncated.hpp"

#include <algorithm>

namespace mixwell {

Truncated::Truncated(const Law& parent, double min, double max)
    : Distribution({parent}),
      parent_(*parent),
      min_(min + 0.0),
      max_(max + 0.0),
      open_min_(parent->next_atom(min) == min ? next_down(min) : min),
      log_kept_(mixwell::min(parent->log_interval_at(open_min_, max), 0.0)),
      kept_(exp(log_kept_)) {
  require(min <= max, "min must be a number no greater than max, but min is ", min, " and max ",
          max);
  require(log_kept_ > -kInf, parent->family(), " has no probability from min=", min,
          " to max=", max, "; its support is [", parent->support.lower, ", ", parent->support.upper,
          "]");
  support = {mixwell::max(min_, parent->support.lower), mixwell::min(max_, parent->support.upper)};
  has_atoms = parent->next_atom(support.lower) <= mixwell::min(support.upper, kHuge);
  has_density = parent->has_density && support.lower < support.upper;
  if (!has_density)
    support = {parent->next_atom(support.lower), parent->previous_atom(support.upper)};
  atom_spacing = parent->atom_spacing;
  if (min == -kInf) tail_orders.lower = parent->tail_orders.lower;
  if (max == kInf) tail_orders.upper = parent->tail_orders.upper;
  for (const size_t side : {0, 1}) {
    const double end = side == 0 ? open_min_ : max;
    const bool upper = parent->tail_at({}, end) > 0.5;
    anchors_[side] = {upper, parent->tail_at({upper}, end)};
  }
}

void Truncated::rescale(Points x, double* out, bool log, auto compute) const {
  // Dividing is more accurate, but a small kept share could lift a value that has underflowed.
  const bool by_logs = log || kept_ < 1e-6;
  const double nothing = by_logs ? -kInf : 0, lower = support.lower, upper = support.upper;
  const auto is_outside = [&](size_t i) { return (x[i] < lower) | (x[i] > upper); };
  if (x.size() > 2 && (is_outside(0) || is_outside(1) || is_outside(2))) {  // so many may be
    std::fill_n(out, x.size(), nothing);
    redo_where(
        x, out, [&](size_t i) { return !is_outside(i); },
        [&](Points inside, double* y) { compute(inside, y, by_logs); });
  } else {
    compute(x, out, by_logs);
  }
  for (size_t i = 0; i < x.size(); ++i) {
    const double value = by_logs ? out[i] - log_kept_ : out[i] / kept_;
    out[i] = is_outside(i) ? nothing : value;
  }
  if (by_logs && !log) kernels().exp(out, out, x.size());
}

void Truncated::density(Points x, double* out, bool log) const {
  if (!has_density) return Distribution::density(x, out, log);
  rescale(x, out, log,
          [&](Points at, double* y, bool by_logs) { parent_.density(at, y, by_logs); });
}

void Truncated::mass(Points x, double* out, bool log) const {
  rescale(x, out, log, [&](Points at, double* y, bool by_logs) { parent_.mass(at, y, by_logs); });
  for (size_t i = 0; i < x.size(); ++i) out[i] = min(out[i], log ? 0.0 : 1.0);
}

void Truncated::log_tail_by_interval(bool upper, Points x, double* out) const {
  Block far;
  far.fill(upper ? kInf : -kInf);
  const Points ends(far.data(), x.size());
  upper ? log_interval(x, ends, out) : log_interval(ends, x, out);
}

void Truncated::tail(Tail which, Points x, double* out) const {
  const auto by_interval = [&](Points some, double* y) {
    log_tail_by_interval(which.upper, some, y);
  };
  if (which.log) return log_tail_from_plain(*this, which.upper, x, out, by_interval);
  const auto [upper, anchor] = anchors_[which.upper ? 1 : 0];
  const double lowest = has_atoms ? next_down(support.lower) : support.lower;
  const double highest = support.upper, sign = upper == which.upper ? 1 : -1;
  const auto within_ends = [&, upper = upper, anchor = anchor](Points inside, double* y) {
    Block part;
    parent_.tail({upper}, inside, part.data());
    for (size_t i = 0, n = inside.size(); i < n; ++i) {
      part[i] = sign * (part[i] - anchor);
      y[i] = min(part[i] / kept_, 1.0);
    }
    const double floor = max(anchor / 32, kNearUnderflow);
    redo_where(
        inside, y, [&](size_t i) { return part[i] < floor; },  // the difference cancelled
        [&](Points some, double* results) {
          by_interval(some, results);
          kernels().exp(results, results, some.size());
        });
  };
  const double before = which.upper ? 1 : 0, after = 1 - before;
  for (size_t i = 0; i < x.size(); ++i) out[i] = x[i] >= highest ? after : before;
  redo_where(
      x, out, [&](size_t i) { return !((x[i] <= lowest) | (x[i] >= highest)); }, within_ends);
}

void Truncated::log_interval(Points a, Points b, double* out) const {
  Block low, high;
  for (size_t i = 0; i < a.size(); ++i) low[i] = max(a[i], open_min_), high[i] = min(b[i], max_);
  parent_.log_interval({low.data(), a.size()}, {high.data(), a.size()}, out);
  for (size_t i = 0; i < a.size(); ++i) out[i] = min(out[i] - log_kept_, 0.0);
}

// Through the parent's quantile, but for levels that adding the cut-off tail would round away.
void Truncated::invert(bool upper, Points p, double* out) const {
  const auto directly = [&](Points some, double* x) { Distribution::invert(upper, some, x); };
  if (parent_.has_atoms || !parent_.parts().empty() || kept_ < 1e-3) return directly(p, out);
  const auto [side, anchor] = anchors_[upper ? 1 : 0];
  const double change = side == upper ? kept_ : -kept_, lowest = support.lower,
               highest = support.upper;
  Block level;
  for (size_t i = 0; i < p.size(); ++i) level[i] = min(max(anchor + change * p[i], 0.0), 1.0);
  parent_.invert(side, {level.data(), p.size()}, out);
  for (size_t i = 0; i < p.size(); ++i) out[i] = min(max(out[i], lowest), highest);
  const double near = max(anchor / 64, kNearUnderflow) / kept_,
               far = 1 - max(anchor, anchor + change) / 64 / kept_;
  redo_where(p, out, [&](size_t i) { return (p[i] < near) | (p[i] > far); }, directly);
}

// By rejection while that is cheap. Whole blocks of candidates keep draw i the same for every n.
void Truncated::draw(Stream stream, double* out, size_t n) const {
  Block candidates;
  size_t filled = 0;
  const bool cheap = kept_ > 0.25 && depth() <= 3;  // nested rejections multiply their attempts
  for (uint64_t attempt = 0; cheap && filled < n && attempt < 16; ++attempt) {
    parent_.draw(branch(stream, attempt), candidates.data(), kBlock);
    for (size_t i = 0; i < kBlock && filled < n; ++i) {
      out[filled] = candidates[i];
      filled += static_cast<size_t>((candidates[i] >= min_) & (candidates[i] <= max_));
    }
  }
  if (filled < n) Distribution::draw(stream, out + filled, n - filled);
}

double Truncated::next_atom(double x) const {
  const double atom = parent_.next_atom(max(x, min_));
  return atom <= max_ ? atom : kInf;
}

double Truncated::previous_atom(double x) const {
  const double atom = parent_.previous_atom(min(x, max_));
  return atom >= min_ ? atom : -kInf;
}

Bulk Truncated::bulk() const { return within(parent_.bulk(), support); }

std::vector<double> Truncated::landmarks() const { return landmarks_with_parts(); }

std::vector<Named> Truncated::parameters() const {
  std::vector<Named> named{{"min", min_}, {"max", max_}};
  append_parameters_of_parts(named);
  return named;
}

Value Truncated::describe() const {
  return Value::map({{"family", family()}, {"parent", parts()[0]}, {"min", min_}, {"max", max_}});
}

}  // namespace mixwell
