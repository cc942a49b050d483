// Turns a family's formulas into its table. The loops, their remainders and everything outside
// the support are handled here, so a formula only has to be right inside it.
#pragma once

#include <new>

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <template <class> class Law>
class FamilyTable {
  using Plain = Law<double>;
  static constexpr const About& kAbout = Plain::about;
  static constexpr bool kCounts = kAbout.values == Values::counts;
  static constexpr bool kInverts = requires(Plain law, Level level) { law.quantile(level); };
  static constexpr bool kDraws = requires(Plain law, Source source) { law.draw(source); };

  static constexpr int count_parameters(bool smooth_only) {
    int n = 0;
    for (const Parameter& parameter : kAbout.parameters) {
      n += parameter.name != nullptr && !(smooth_only && parameter.role >= Role::count) ? 1 : 0;
    }
    return n;
  }
  static constexpr int kSize = count_parameters(false), kSmooth = count_parameters(true);
  using Variable = Dual<double, (kSmooth > 0 ? kSmooth : 1)>;

  template <class T, int... I>
  static T construct(auto argument) {
    if constexpr (sizeof...(I) == kSize) {
      return T(argument.template operator()<I>()...);
    } else {
      return construct<T, I..., sizeof...(I)>(argument);
    }
  }

  template <class T>
  static const T& object(const auto& prepared) {
    static_assert(sizeof(T) <= sizeof prepared.object);
    return *std::launder(reinterpret_cast<const T*>(prepared.object));
  }

  static Interval support_of(const Plain& law) {
    if constexpr (requires { law.support(); }) return law.support();
    if (kAbout.values == Values::real) return {};
    return {0, kAbout.values == Values::unit ? 1 : kInf};
  }

  static auto log_pdf(const auto& law, Pack x, auto log_x) {
    if constexpr (requires { law.log_pdf(x, x); }) {
      return law.log_pdf(x, log_x());
    } else {
      return law.log_pdf(x);
    }
  }

  static Mask inside(Interval support, Pack x) {
    const Mask within = (x >= max(support.lower, -kHuge)) & (x <= min(support.upper, kHuge));
    return kCounts ? within & (floor(x) == x) : within;
  }

  // Where a tail is neither 0 nor 1.
  static Mask between(Interval support, Pack x) {
    return (kCounts ? x >= support.lower : x > support.lower) & (x < support.upper);
  }

  static Pack tail_beyond(Interval support, Pack x, Tail tail) {
    const double none = tail.log ? -kInf : 0, whole = tail.log ? 0 : 1;
    return select(x >= support.upper, tail.upper ? none : whole, tail.upper ? whole : none);
  }

  [[gnu::flatten]] static void density(const Prepared& prepared, bool in_logs, const double* in,
                                       double* out, size_t n) {
    const Plain law = object<Plain>(prepared);
    const Interval support = prepared.support;
    if constexpr (requires(Pack x) { law.pdf(x); }) {
      if (!in_logs) {
        return transform(in, out, n, [&](Pack x) {
          return select(inside(support, x), spread<Pack>(law.pdf(x)), select(is_nan(x), x, 0.0));
        });
      }
    }
    transform(in, out, n, [&](Pack x) {
      Pack y = log_pdf(law, x, [&] { return log(x); });
      const Mask usual = kCounts ? inside(support, x) : between(support, x);
      if (all(usual & !is_nan(y))) [[likely]] {
        return y;
      }
      // Inside the support a NaN is inf - inf, from a term that overflowed far out in a tail.
      y = select(inside(support, x) & !is_nan(y), y, -kInf);
      if constexpr (requires { law.log_pdf_at_ends(); }) {
        const Interval ends = law.log_pdf_at_ends();
        if (support.lower > -kInf) y = select(x == support.lower, ends.lower, y);
        if (support.upper < kInf) y = select(x == support.upper, ends.upper, y);
      }
      return select(is_nan(x), x, y);
    });
    if (!in_logs) transform(out, out, n, [](Pack y) { return exp(y); });
  }

  [[gnu::flatten]] static void tail(const Prepared& prepared, Tail which, const double* in,
                                    double* out, size_t n) {
    const Plain law = object<Plain>(prepared);
    const Interval support = prepared.support;
    transform(in, out, n, [&](Pack x) {
      if (kCounts) x = floor(x);
      const Mask usual = between(support, x);
      Pack within = x;
      if (!all(usual)) [[unlikely]] {
        within = select(usual, x, kNaN);
      }
      const Pack y = law.tail(within, which);
      return all(usual) ? y
                        : select(usual, y, select(is_nan(x), x, tail_beyond(support, x, which)));
    });
  }

  [[gnu::flatten]] static void quantile(const Prepared& prepared, bool upper, const double* in,
                                        double* out, size_t n) {
    const Plain law = object<Plain>(prepared);
    const Interval support = prepared.support;
    transform(in, out, n, [&](Pack p) {
      const Pack x = min(max(law.quantile(Level{p, upper}), support.lower), support.upper);
      if (all((p > 0.0) & (p < 1.0))) [[likely]] {
        return x;
      }
      const Pack end = select(p == (upper ? 1.0 : 0.0), support.lower, support.upper);
      return select((p == 0.0) | (p == 1.0), end, select(is_nan(p), p, x));
    });
  }

  [[gnu::flatten]] static void draw(const Prepared& prepared, Stream stream, double* out,
                                    size_t n) {
    const Plain law = object<Plain>(prepared);
    const Interval support = prepared.support;
    Source::Stores stores;
    Source source(stream, n, stores);
    for (size_t i = 0; i < n; i += kWidth) {
      source.move_to(i);
      const Pack x = law.draw(source);
      store(out + i, min(max(x, support.lower), support.upper), n - i);
    }
  }

  [[gnu::flatten]] static void prepare_dual(const Seed* seeds, PreparedDual& prepared) {
    prepared.support = support_of(construct<Plain>([&]<int I> { return seeds[I].value; }));
    new (prepared.object) Law<Variable>(construct<Law<Variable>>([&]<int I> {
      if constexpr (I < kSmooth) {
        Variable variable{seeds[I].value};
        variable.gradient[I] = seeds[I].slope;
        variable.hessian[I * (I + 3) / 2] = seeds[I].curvature;
        return variable;
      } else {
        return seeds[I].value;
      }
    }));
  }

  // Derivatives are zero where the value is `otherwise`. That includes hopeless points, whose
  // infinite derivatives would turn a zero responsibility into NaN.
  static void store_rows(double* rows, Dual<Pack, kSmooth> y, Mask usual, auto otherwise) {
    usual &= (y.value > -1e100) & (y.value < kInf);
    if (!all(usual)) [[unlikely]] {
      y = select(usual, y, otherwise());
    }
    store(rows, y.value);
    for (const Pack& entry : y.gradient) store(rows += kRow, entry);
    for (const Pack& entry : y.hessian) store(rows += kRow, entry);
  }

  [[gnu::flatten]] static void density_rows(const PreparedDual& prepared, const double* in,
                                            const double* log_x, size_t n, double* rows) {
    const auto law = object<Law<Variable>>(prepared);
    const Interval support = prepared.support;
    for (size_t i = 0; i < n; i += kWidth) {
      const Pack x = load(in + i);
      store_rows(rows + i, log_pdf(law, x, [&] { return load(log_x + i); }), inside(support, x),
                 [] { return -kInf; });
    }
  }

  [[gnu::flatten]] static void tail_rows(const PreparedDual& prepared, bool upper, const double* in,
                                         size_t n, double* rows) {
    const auto law = object<Law<Variable>>(prepared);
    const Interval support = prepared.support;
    for (size_t i = 0; i < n; i += kWidth) {
      const Pack x = kCounts ? floor(load(in + i)) : load(in + i);
      const Mask usual = between(support, x);
      store_rows(rows + i, law.tail(x, {upper, true}), usual,
                 [&] { return select(usual, -kInf, tail_beyond(support, x, {upper, true})); });
    }
  }

 public:
  static constexpr Family make(const char* name) {
    Family f{};
    f.name = name, f.about = kAbout, f.size = kSize, f.smooth = kSmooth;
    f.prepare = [](const double* p, Prepared& prepared) {
      new (prepared.object) Plain(construct<Plain>([&]<int I> { return p[I]; }));
      const auto& law = object<Plain>(prepared);
      prepared.support = support_of(law);
      prepared.quantile = nullptr, prepared.draw = nullptr;
      if constexpr (kInverts) prepared.quantile = quantile;
      if constexpr (kDraws) prepared.draw = draw;
      if constexpr (requires { law.has_quantile(); }) {
        if (!law.has_quantile()) prepared.quantile = nullptr;
      }
      if constexpr (requires { law.has_sampler(); }) {
        if (!law.has_sampler()) prepared.draw = nullptr;
      }
    };
    f.density = density, f.tail = tail, f.start = Plain::start;
    if constexpr (requires { Plain::fault(nullptr); }) f.fault = Plain::fault;
    f.quantile = kInverts && !requires(Plain law) { law.has_quantile(); };
#define MIXWELL_FORWARD(method)                        \
  if constexpr (requires(Plain law) { law.method(); }) \
  f.method = [](const Prepared& prepared) { return object<Plain>(prepared).method(); }
    MIXWELL_FORWARD(moments);
    MIXWELL_FORWARD(linear_moments);
    MIXWELL_FORWARD(tail_orders);
    MIXWELL_FORWARD(modes);
    MIXWELL_FORWARD(entropy);
#undef MIXWELL_FORWARD
    if constexpr (kAbout.derivatives != Derivatives::none) {
      f.prepare_dual = prepare_dual, f.density_rows = density_rows;
    }
    if constexpr (kAbout.derivatives == Derivatives::all) f.tail_rows = tail_rows;
    return f;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
