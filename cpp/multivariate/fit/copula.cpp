// A Gaussian copula, with its margins and correlation fitted together. The coordinates are each
// margin's steps away from its fit alone, then the correlations' inverse hyperbolic tangents.
// The step is that of Berndt, Hall, Hall and Hausman, from the squares of the rows' gradients.
#include <algorithm>

#include "multivariate/fit/copula_margin.hpp"
#include "multivariate/normal_scores.hpp"

namespace mixwell {
namespace {

constexpr double kDifference = 1e-5;  // balances truncation against rounding

class Copula final : public Structure {
 public:
  Copula(const JointModel& model, const Table& table)
      : variables_(table.variables), d_(table.width()) {
    require(d_ <= kMaxCopulaVariables, "a Gaussian copula can be fitted for at most ",
            kMaxCopulaVariables, " variables, not ", d_);
    needs_all_rows = true;  // the margins' own fits to them leave only a few steps
    const std::vector<Model> models = model.margins(variables_)[0];
    for (size_t j = 0; j < d_; ++j) {
      margins_.push_back(std::make_unique<CopulaMargin>(models[j], table, j, block));
      block += margins_[j]->size(), add_freedoms(models[j]);
    }
    pairs_ = block, block += d_ * (d_ - 1) / 2;
    ranges_.resize(block);
    for (const auto& margin : margins_)
      std::ranges::copy(margin->ranges, ranges_.data() + margin->first);
  }

  [[nodiscard]] Pass evaluate(const Table& table, const Vector& theta) const override {
    const Triangle root(correlation(theta), 1e-12);
    std::vector<Law> laws;  // for each margin: itself, then moved each way in each coordinate
    for (const auto& margin : margins_) {
      laws.push_back(margin->law(theta));
      for (size_t c = 0; c < 2 * margin->size(); ++c) {
        laws.push_back(margin->law(theta, c / 2, c % 2 == 0 ? kDifference : -kDifference));
      }
    }
    if (!root.is_complete() || std::ranges::count(laws, nullptr) > 0) return {};
    const Latent latent(root.lower);
    // The log density takes the place of the weight's coordinate.
    const Vector origin(block),
        sums = table.sum_blocks(
            Scatter::sum_count(block, false), Scatter::scratch_size(block),
            [&](Columns x, const double* weights, double* scratch, double* lanes) {
              const ColumnStore store = row_gradients(laws, latent, x);
              const Columns rows = store;
              kernels().joint->add_scatter({block, false, origin.data()}, rows.x, rows.stride,
                                           weights, x.size, scratch, lanes);
            });
    if (!is_finite(kernels().sum(sums.data(), sums.size()))) return {};
    const Scatter scatter(block, false, sums.data());
    Pass pass = begin_pass(table, std::array{0.0},
                           std::array{scatter.first[0], 0.0, table.total, table.total}.data());
    if (pass.ending != Ending::reached) return pass;
    for (size_t c = 1; c < block; ++c) {
      const bool pinned =
          scatter.first[c] > 0 ? theta[c] >= ranges_[c].upper : theta[c] <= ranges_[c].lower;
      if (pinned || scatter.second(c, c) == 0) continue;
      pass.step[c] = pass.gradient[c] = scatter.first[c];
      pass.scale[c] = min(sqrt(table.total / scatter.second(c, c)), 1.0);
    }
    Cholesky cholesky(block);
    const auto entry = [&](size_t i, size_t j) {
      if (pass.scale[i] == 0 || pass.scale[j] == 0) return i == j ? 1.0 : 0.0;
      return scatter.second(i, j) * (i == j ? 1 + 1e-6 : 1);  // definite even with few rows
    };
    if (!cholesky.factor(entry, 0)) return {};
    cholesky.solve(pass.step.data());
    const double length = max(length_of(pass.step, pass.scale), 1.0);
    for (double& step : pass.step) step /= length;
    return pass;
  }

  [[nodiscard]] JointLaw component(const Vector& theta, size_t /*k*/) const override {
    std::vector<Law> laws;
    for (const auto& margin : margins_) laws.push_back(margin->law(theta));
    return gaussian_copula(std::move(laws), {correlation(theta), "correlation"}, variables_);
  }

  // The margins fitted alone, and the correlation of their scores.
  [[nodiscard]] Vector start(const Table& table, const Memberships& /*members*/) const override {
    Vector theta(block);
    std::vector<Law> laws;
    for (const auto& margin : margins_) laws.push_back(margin->law(theta));
    const Vector origin(d_);
    const auto add = [&](Columns x, const double* weights, double* scratch, double* lanes) {
      ColumnStore z(d_, x.size);
      for (size_t j = 0; j < d_; ++j) {
        normal_scores(*laws[j], x[j], z[j]);
        for (size_t i = 0; i < x.size; ++i) {
          if (is_finite(z[j][i])) continue;
          refuse("the value ", x[j][i], " of ", variables_.label(j),
                 " lies on an end of its margin, where a Gaussian copula has no density; fix that "
                 "end beyond the data, or choose another family");
        }
      }
      kernels().joint->add_scatter({d_, false, origin.data()}, z[0], x.size, weights, x.size,
                                   scratch, lanes);
    };
    const Vector sums =
        table.sum_blocks(Scatter::sum_count(d_, false), Scatter::scratch_size(d_), add);
    const Matrix r = correlation_of(Scatter(d_, false, sums.data()).covariance(table.total));
    if (const Triangle root(r, 1e-10); !root.is_complete()) {
      refuse("the correlation is singular: ", variables_.label(root.rank),
             " is determined by the columns before it; leave it out, or add rows");
    }
    set_correlation(theta, r.entries());
    return theta;
  }

  [[nodiscard]] Vector coordinates(const std::vector<JointLaw>& laws,
                                   Points /*weights*/) const override {
    require(laws[0]->family() == "GaussianCopula",
            "the start must be a Gaussian copula, as the model is");
    Vector theta(block);
    for (size_t j = 0; j < d_; ++j) margins_[j]->write(*laws[0]->margin(j), theta);
    set_correlation(theta, laws[0]->describe()["correlation"].numbers());
    return theta;
  }

  [[nodiscard]] double needed_count(size_t /*k*/) const override { return 0; }

  [[nodiscard]] int own_parameters(size_t /*k*/) const override {
    auto count = static_cast<int>(block - pairs_);
    for (const auto& margin : margins_) count += margin->model.free_count();
    return count;
  }

  void confine(Vector& theta) const override {
    for (size_t c = 0; c < block; ++c)
      theta[c] = min(max(theta[c], ranges_[c].lower), ranges_[c].upper);
  }

  Names settle(Vector& theta, const Positions& /*places*/) const override {
    Names notes;
    for (const auto& margin : margins_) margin->add_notes(theta, notes);
    return notes;
  }

 private:
  struct Latent {
    explicit Latent(const Matrix& factor)
        : correlation(times_transpose(factor, factor)), precision(factor.size()) {
      const Matrix w = inverse_of_lower(factor);
      for (size_t k = 0; k < w.size(); ++k) {
        log_peak += log(w(k, k));
        for (size_t i = 0; i <= k; ++i) {
          for (size_t j = 0; j <= k; ++j) precision(i, j) += w(k, i) * w(k, j);
        }
      }
    }

    Matrix correlation, precision;
    double log_peak = 0;
  };

  // Each row's log density, then its derivative in each coordinate.
  [[nodiscard]] ColumnStore row_gradients(const std::vector<Law>& laws, const Latent& latent,
                                          Columns x) const {
    const size_t n = x.size;
    ColumnStore rows(block, n), z(d_, n), pull(d_, n);  // pull = R^-1 z
    Block log_f, score;
    std::fill_n(rows[0], n, latent.log_peak);
    const auto own_law = [&](size_t j) { return &laws[j + 2 * (margins_[j]->first - 1)]; };
    for (size_t j = 0; j < d_; ++j) {
      normal_scores(**own_law(j), x[j], z[j]);
      for (size_t l = 0; l < d_; ++l) {
        for (size_t i = 0; i < n; ++i) pull[l][i] += latent.precision(l, j) * z[j][i];
      }
    }
    for (size_t j = 0, pair = pairs_; j < d_; ++j) {
      (*own_law(j))->density(x[j], log_f.data(), true);
      for (size_t i = 0; i < n; ++i)
        rows[0][i] += log_f[i] + 0.5 * z[j][i] * (z[j][i] - pull[j][i]);
      for (size_t c = 0; c < 2 * margins_[j]->size(); ++c) {
        const Distribution& moved = *own_law(j)[1 + c];
        moved.density(x[j], log_f.data(), true), normal_scores(moved, x[j], score.data());
        double* row = rows[margins_[j]->first + c / 2];
        for (size_t i = 0; i < n; ++i) {
          const double term = log_f[i] + (z[j][i] - pull[j][i]) * (score[i] - z[j][i]);
          row[i] = c % 2 == 0 ? term : (row[i] - term) / (2 * kDifference);
        }
      }
      for (size_t l = 0; l < j; ++l, ++pair) {
        const double slope = 1 - square(latent.correlation(j, l));
        for (size_t i = 0; i < n; ++i)
          rows[pair][i] = slope * (pull[j][i] * pull[l][i] - latent.precision(j, l));
      }
    }
    return rows;
  }

  [[nodiscard]] Matrix correlation(const Vector& theta) const {
    Matrix r(d_);
    for (size_t i = 0, pair = pairs_; i < d_; r(i, i) = 1, ++i) {
      for (size_t j = 0; j < i; ++j) r(i, j) = r(j, i) = 1 / (1 + 2 / expm1(2 * theta[pair++]));
    }
    return r;
  }

  void set_correlation(Vector& theta, Points r) const {
    for (size_t i = 0, pair = pairs_; i < d_; ++i) {
      for (size_t j = 0; j < i; ++j)
        theta[pair++] = 0.5 * (log1p(r[i * d_ + j]) - log1p(-r[i * d_ + j]));
    }
  }

  Variables variables_;
  size_t d_, pairs_;  // the first coordinate of a correlation
  std::vector<std::unique_ptr<CopulaMargin>> margins_;
  std::vector<Interval> ranges_;
};

}  // namespace

std::unique_ptr<Structure> copula_structure(const JointModel& model, const Table& table) {
  return std::make_unique<Copula>(model, table);
}

}  // namespace mixwell
