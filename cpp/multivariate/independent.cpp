// Independent variables, each with a law of its own.
#include <algorithm>

#include "multivariate/joint.hpp"

namespace mixwell {
namespace {

// An interval that is open on one side is a tail, which costs a third as much.
void interval_probabilities(const Distribution& law, Points a, Points b, double* out) {
  const auto is_bounded = [&](size_t i) { return a[i] != -kInf && b[i] != kInf; };
  redo_where(a, out, is_bounded, [&](Points starts, double* p) {
    Block ends;
    for (size_t i = 0, kept = 0; i < b.size(); ++i)
      ends[kept] = b[i], kept += is_bounded(i) ? 1 : 0;
    law.log_interval(starts, {ends.data(), starts.size()}, p);
    kernels().exp(p, p, starts.size());
  });
  redo_where(
      b, out, [&](size_t i) { return a[i] == -kInf; },
      [&](Points ends, double* p) { law.tail({false}, ends, p); });
  redo_where(
      a, out, [&](size_t i) { return a[i] != -kInf && b[i] == kInf; },
      [&](Points starts, double* p) { law.tail({true}, starts, p); });
}

class Independent final : public Joint {
 public:
  Independent(std::vector<Law> margins, Variables variables)
      : Joint(std::move(variables)), margins_(std::move(margins)) {}

  // An impossible value in one variable outweighs an infinite density in another.
  void log_density(Columns x, double* out) const override {
    Block term;
    std::fill_n(out, x.size, 0.0);
    for (size_t j = 0; j < size(); ++j) {
      margins_[j]->pdf(x[j], term.data(), true);
      for (size_t i = 0; i < x.size; ++i)
        out[i] = min(out[i], term[i]) == -kInf ? -kInf : out[i] + term[i];
    }
  }

  void probability(Columns lower, Columns upper, double /*tolerance*/, Chance* out) const override {
    Block p;
    std::fill_n(out, lower.size, Chance{1});
    for (size_t j = 0; j < size(); ++j) {
      interval_probabilities(*margins_[j], lower[j], upper[j], p.data());
      for (size_t i = 0; i < lower.size; ++i) out[i].value *= min(p[i], 1.0);
    }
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
  std::vector<Law> margins_;
};

}  // namespace

JointLaw independent_product(std::vector<Law> margins, Variables variables) {
  return std::make_shared<Independent>(std::move(margins), std::move(variables));
}

}  // namespace mixwell
