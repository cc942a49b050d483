#include "composites/affine.hpp"

#include <algorithm>

namespace mixwell {
namespace {

// value * divisor, but the whole number itself where the value is one over the divisor.
double numerator_of(double value, double divisor) {
  const double whole = floor(value * divisor + 0.5);
  return whole / divisor == value ? whole : value * divisor;
}

class Affine final : public Distribution {
 public:
  Affine(const Law& parent, double shift, double scale, double divisor)
      : Distribution({parent}),
        shift(shift + 0.0),
        scale(scale),
        divisor(divisor),
        whole_shift(numerator_of(shift, divisor)),
        whole_scale(numerator_of(scale, divisor)),
        parent_(*parent),
        mirrored_(scale < 0) {
    const double from = image(parent->support.lower), to = image(parent->support.upper);
    support = {min(from, to) + 0.0, max(from, to) + 0.0};
    const auto [lower, upper] = parent->tail_orders;
    tail_orders = mirrored_ ? TailOrders{upper, lower} : TailOrders{lower, upper};
    has_density = parent->has_density, has_atoms = parent->has_atoms;
    atom_spacing = parent->atom_spacing * abs(scale);
    const double centre = image(parent->bulk().centre);
    require(is_finite(centre) && (has_density || support.lower == support.upper ||
                                  centre + atom_spacing / 4 != centre),
            "a shift of ", shift, " and a scale of ", scale,
            " carry the values beyond what doubles can tell apart");
  }

  void density(Points x, double* out, bool in_logs) const override {
    parent_.density(pull(x, false).first(x.size()), out, true);
    const double log_scale = log(abs(scale));
    for (size_t i = 0; i < x.size(); ++i) out[i] -= log_scale;
    if (!in_logs) kernels().exp(out, out, x.size());
  }
  void mass(Points x, double* out, bool log) const override {
    parent_.mass(pull(x, false).first(x.size()), out, log);
  }
  void tail(Tail which, Points x, double* out) const override {
    parent_.tail(opposite(which, mirrored_), pull(x, mirrored_).first(x.size()), out);
  }
  void log_interval(Points a, Points b, double* out) const override {
    const Pulled low = pull(mirrored_ ? b : a, mirrored_),
                 high = pull(mirrored_ ? a : b, mirrored_);
    parent_.log_interval(low.first(a.size()), high.first(a.size()), out);
    // Rounding the two ends apart distorts a narrow interval; its width is known exactly.
    for (size_t i = 0; !has_atoms && i < a.size(); ++i) {
      const double width = high.x[i] - low.x[i];
      if (b[i] > a[i] && width < 1e-6 * abs(low.x[i]) && a[i] >= support.lower &&
          b[i] <= support.upper) {
        out[i] = width > 0 ? out[i] + log((b[i] - a[i]) / abs(scale) / width)
                           : density_at(b[i], true) + log(b[i] - a[i]);
      }
    }
  }
  void invert(bool upper, Points p, double* out) const override {
    // A mirror turns the least point of a flat stretch of the cdf into the greatest.
    if (mirrored_ && (has_atoms || !parent_.parts().empty()))
      return Distribution::invert(upper, p, out);
    parent_.invert(upper != mirrored_, p, out);
    for (size_t i = 0; i < p.size(); ++i) out[i] = image(out[i]);
  }
  void draw(Stream stream, double* out, size_t n) const override {
    parent_.draw(stream, out, n);
    for (size_t i = 0; i < n; ++i) out[i] = image(out[i]);
  }

  // Where atoms are denser than doubles, rounding could put one on the wrong side of x.
  [[nodiscard]] double next_atom(double x) const override {
    const double t = preimage(x),
                 atom = image(mirrored_ ? parent_.previous_atom(t) : parent_.next_atom(t));
    return atom < x ? x : atom;
  }
  [[nodiscard]] double previous_atom(double x) const override {
    const double t = preimage(x),
                 atom = image(mirrored_ ? parent_.next_atom(t) : parent_.previous_atom(t));
    return atom > x ? x : atom;
  }
  [[nodiscard]] Bulk bulk() const override {
    const auto [centre, spread] = parent_.bulk();
    return {image(centre), abs(scale) * spread};
  }
  [[nodiscard]] std::vector<double> landmarks() const override {
    std::vector<double> marks = parent_.landmarks();
    for (double& x : marks) x = min(max(image(x), -1e300), 1e300);
    sort_distinct(marks);
    return marks;
  }
  [[nodiscard]] Moments finite_moments() const override {
    return affine(parent_.finite_moments(), shift, scale);
  }
  [[nodiscard]] LinearMoments finite_linear_moments() const override {
    return affine(parent_.finite_linear_moments(), shift, scale);
  }
  [[nodiscard]] std::vector<Mode> modes() const override {
    std::vector<Mode> modes = parent_.modes();
    for (Mode& mode : modes) mode.x = image(mode.x);
    if (mirrored_) std::ranges::reverse(modes);
    return modes;
  }
  [[nodiscard]] double entropy() const override {
    if (has_atoms && has_density) return Distribution::entropy();
    return parent_.entropy() + (has_density ? log(abs(scale)) : 0);
  }

  [[nodiscard]] std::string family() const override { return "Affine"; }
  [[nodiscard]] std::vector<Named> parameters() const override {
    std::vector<Named> named{{"shift", shift}, {"scale", scale}};
    append_parameters_of_parts(named);
    return named;
  }
  [[nodiscard]] Value describe() const override {
    Value description = Value::map(
        {{"family", family()}, {"parent", parts()[0]}, {"shift", shift}, {"scale", scale}});
    if (divisor != 1) description.add("divisor", divisor);
    return description;
  }

  const double shift, scale, divisor;
  const double whole_shift, whole_scale;  // times the divisor

 private:
  struct Pulled {
    Block x;
    [[nodiscard]] Points first(size_t n) const { return {x.data(), n}; }
  };

  [[nodiscard]] double image(double t) const {
    if (divisor == 1) return shift + scale * t;
    const bool is_one_fraction =
        floor(whole_shift) == whole_shift && whole_shift / divisor == shift;
    return is_one_fraction ? (whole_shift + whole_scale * t) / divisor
                           : shift + whole_scale * t / divisor;
  }

  // Lies on the same side of each atom and each end as x does of their images, despite rounding.
  [[nodiscard]] double preimage(double x) const {
    double t = (x - shift) / scale;
    const auto keep_side = [&](double mark) {
      if (!is_finite(mark)) return;
      const double there = image(mark);
      t = x == there                 ? mark
          : (x > there) != mirrored_ ? max(t, next_up(mark))
                                     : min(t, next_down(mark));
    };
    if (is_nan(t)) return t;
    keep_side(parent_.support.lower), keep_side(parent_.support.upper);
    if (has_atoms) keep_side(parent_.previous_atom(t)), keep_side(parent_.next_atom(t));
    return t;
  }

  // With `before`, a point on an atom moves just below it.
  [[nodiscard]] Pulled pull(Points x, bool before) const {
    Pulled t;
    for (size_t i = 0; !has_atoms && i < x.size(); ++i) t.x[i] = (x[i] - shift) / scale;
    if (!has_atoms && support.lower == -kInf && support.upper == kInf) return t;
    const auto inside = [](double value, Interval ends) {
      return value > ends.lower && value < ends.upper;
    };
    for (size_t i = 0; i < x.size(); ++i) {
      if (!has_atoms && inside(x[i], support) && inside(t.x[i], parent_.support)) continue;
      t.x[i] = preimage(x[i]);
      if (before && has_atoms && is_finite(t.x[i]) && parent_.next_atom(t.x[i]) == t.x[i])
        t.x[i] = next_down(t.x[i]);
    }
    return t;
  }

  const Distribution& parent_;
  bool mirrored_;
};

}  // namespace

Law shifted_and_scaled(const Law& parent, double shift, double scale, double divisor) {
  require(is_finite(shift), "a distribution can be shifted only by a finite number, not ", shift);
  require(abs(scale) >= kTiny && is_finite(scale),
          "a distribution can be scaled only by a finite number other than 0, not ", scale);
  const auto is_useful = [&](double n) {
    return parent->has_atoms && n == floor(n) && n > 1 && n < 1e15;
  };
  divisor = is_useful(abs(divisor)) ? abs(divisor) : 1;
  if (const auto* inner = dynamic_cast<const Affine*>(parent.get())) {
    const double factor = numerator_of(scale, divisor), both = divisor * inner->divisor;
    const double offset =
        numerator_of(shift, divisor) * inner->divisor + factor * inner->whole_shift;
    const bool is_fraction = inner->shift != 0 && floor(offset) == offset;
    return shifted_and_scaled(inner->parts()[0],
                              is_fraction ? offset / both : shift + scale * inner->shift,
                              factor * inner->whole_scale / both, both);
  }
  return shift == 0 && scale == 1 ? parent
                                  : std::make_shared<Affine>(parent, shift, scale, divisor);
}

}  // namespace mixwell
