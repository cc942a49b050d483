#include "multivariate/normal_scores.hpp"

#include <algorithm>

#include "multivariate/boxes.hpp"

namespace mixwell {
namespace {

// The z > 0 with log Phi(-z) = log_p, for a p that underflows. Newton's method doubles the digits
// of the leading term.
double far_score(double log_p) {
  double z = kSqrt2 * sqrt(-log_p);
  for (int step = 0; step < 4 && z < 1e150; ++step) {
    z += (normal_tail(z, {true, true}) - log_p) * (kSqrt2Pi * scaled_normal_tail(z));
  }
  return z;
}

class CopulaConditional final : public Distribution {
 public:
  CopulaConditional(Law law, double mean, double sd)
      : Distribution({std::move(law)}), mean_(mean), sd_(sd) {
    require(!parent().has_atoms, "a Gaussian copula needs continuous margins");
    require(is_finite(mean) && sd > 0 && sd < kInf,
            "a normal score needs a finite mean and a positive sd, not ", mean, " and ", sd);
    support = parent().support;
    tail_orders = {parent().tail_orders.lower / (sd * sd), parent().tail_orders.upper / (sd * sd)};
  }

  void density(Points x, double* out, bool in_logs) const override {
    Block z;
    normal_scores(parent(), x, z.data());
    parent().density(x, out, true);
    const double log_sd = log(sd_);
    for (size_t i = 0; i < x.size(); ++i) {
      const double t = (z[i] - mean_) / sd_, y = out[i] + 0.5 * (z[i] - t) * (z[i] + t) - log_sd;
      out[i] = is_nan(y) && !is_nan(x[i]) ? -kInf : y;
    }
    if (!in_logs) kernels().exp(out, out, x.size());
  }

  void tail(Tail which, Points x, double* out) const override {
    Block z;
    normal_scores(parent(), x, z.data());
    for (size_t i = 0; i < x.size(); ++i) z[i] = (z[i] - mean_) / sd_;
    standard_normal().tail(which, {z.data(), x.size()}, out);
  }

  void invert(bool upper, Points p, double* out) const override {
    Block z;
    standard_normal().invert(upper, p, z.data());
    for (size_t i = 0; i < p.size(); ++i) z[i] = mean_ + sd_ * z[i];
    from_normal_scores(parent(), {z.data(), p.size()}, out);
  }

  [[nodiscard]] Bulk bulk() const override {
    const double spread = quantile(0.25, true) - quantile(0.25);
    return {quantile(0.5), spread > 0 && spread < kInf ? spread : parent().bulk().spread};
  }
  [[nodiscard]] std::vector<double> landmarks() const override { return landmarks_with_parts(); }
  [[nodiscard]] std::string family() const override { return "CopulaConditional"; }
  [[nodiscard]] std::vector<Named> parameters() const override {
    std::vector<Named> named = parent().parameters();
    named.push_back({"score_mean", mean_}), named.push_back({"score_sd", sd_});
    return named;
  }
  [[nodiscard]] Value describe() const override {
    return Value::map(
        {{"family", family()}, {"parent", parts()[0]}, {"score_mean", mean_}, {"score_sd", sd_}});
  }

 private:
  [[nodiscard]] const Distribution& parent() const { return *parts()[0]; }

  double mean_, sd_;
};

}  // namespace

void normal_scores(const Distribution& law, Points x, double* out) {
  Block cdf;
  law.tail({}, x, cdf.data());
  Block smaller = cdf;
  redo_where(
      x, smaller.data(), [&](size_t i) { return cdf[i] > 0.9; },
      [&](Points high, double* results) { law.tail({true}, high, results); });
  kernels().probit(smaller.data(), out, x.size());
  for (size_t i = 0; i < x.size(); ++i) {
    const bool upper = cdf[i] > 0.9;
    if (smaller[i] < kNearUnderflow) out[i] = -far_score(law.tail_at({upper, true}, x[i]));
    out[i] = is_nan(x[i]) ? kNaN : upper ? -out[i] : out[i];
  }
}

void from_normal_scores(const Distribution& law, Points z, double* out) {
  for (const bool upper : {false, true}) {
    redo_where(
        z, out, [&](size_t i) { return (z[i] > 0) == upper; },
        [&](Points side, double* results) {
          Block p;
          standard_normal().tail({upper}, side, p.data());
          law.invert(upper, {p.data(), side.size()}, results);
        });
  }
}

Law copula_conditional(Law parent, double mean, double sd) {
  return std::make_shared<CopulaConditional>(std::move(parent), mean, sd);
}

}  // namespace mixwell
