// Independent variables, each with a law of its own.
#include <algorithm>

#include "multivariate/joint.hpp"

namespace mixwell {
namespace {

class Independent final : public Joint {
 public:
  Independent(std::vector<Law> margins, Variables variables)
      : Joint(std::move(variables)), margins_(std::move(margins)) {}

  void log_density(Columns x, double* out) const override {
    sum_over_margins(x.size, out,
                     [&](size_t j, double* term) { margins_[j]->pdf(x[j], term, true); });
  }

  void probability(Columns lower, Columns upper, double /*tolerance*/, Chance* out) const override {
    Block p;
    sum_over_margins(lower.size, p.data(), [&](size_t j, double* term) {
      margins_[j]->log_interval(lower[j], upper[j], term);
    });
    kernels().exp(p.data(), p.data(), lower.size);
    for (size_t i = 0; i < lower.size; ++i) out[i] = {min(p[i], 1.0)};
  }

  [[nodiscard]] ColumnStore draw(Stream stream, size_t n) const override {
    ColumnStore x(size(), n);
    for (size_t j = 0; j < size(); ++j) margins_[j]->draw(branch(stream, j), x[j], n);
    return x;
  }

  [[nodiscard]] Law margin(size_t j) const override { return margins_[j]; }
  [[nodiscard]] JointLaw marginal(const Positions& kept) const override {
    return independent_product(picked(margins_, kept), variables.subset(kept));
  }
  [[nodiscard]] JointLaw conditional(const Positions& given, Points /*values*/) const override {
    return marginal(variables.others(given));
  }
  [[nodiscard]] bool has_atoms(size_t j) const override { return margins_[j]->has_atoms; }
  [[nodiscard]] Matrix covariance() const override { return margin_variances(); }
  [[nodiscard]] std::string family() const override { return "Independent"; }
  [[nodiscard]] std::vector<Named> parameters() const override { return margin_parameters(); }
  [[nodiscard]] Value describe() const override { return described({{"margins", margins_}}); }

 private:
  // An impossible value in one variable outweighs an infinite density in another.
  void sum_over_margins(size_t n, double* out, auto log_term) const {
    Block term;
    std::fill_n(out, n, 0.0);
    for (size_t j = 0; j < size(); ++j) {
      log_term(j, term.data());
      for (size_t i = 0; i < n; ++i)
        out[i] = min(out[i], term[i]) == -kInf ? -kInf : out[i] + term[i];
    }
  }

  std::vector<Law> margins_;
};

}  // namespace

JointLaw independent_product(std::vector<Law> margins, Variables variables) {
  return std::make_shared<Independent>(std::move(margins), std::move(variables));
}

}  // namespace mixwell
