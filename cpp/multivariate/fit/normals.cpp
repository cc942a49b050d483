// Mixtures of multivariate normals. A block of coordinates holds the log weight and the mean, then
// the covariance as a chain of regressions of each variable on those before it: the logs of the
// residual variances, and the rows of the unit triangle M with M Sigma M' diagonal. Any values of
// these give a valid covariance. A tied covariance is that of the first block, and a spherical
// variance is the first of its block.
#include <algorithm>

#include "multivariate/fit/structure.hpp"
#include "multivariate/normal.hpp"

namespace mixwell {
namespace {

using Covariance = JointModel::Covariance;

constexpr double kLeastLogShare = -40;  // smaller shares of a row are lost in rounding its sum

class Normals final : public Structure {
 public:
  Normals(const JointModel& model, const Table& table)
      : variables_(table.variables),
        d_(table.width()),
        tied_(model.covariance == Covariance::tied),
        spherical_(model.covariance == Covariance::spherical),
        diagonal_(spherical_ || model.covariance == Covariance::diagonal),
        ridge_(model.ridge) {
    block = 1 + 2 * d_ + (diagonal_ ? 0 : d_ * (d_ - 1) / 2);
    row_cost = 3 + 0.15 * static_cast<double>(block) + 0.3 * static_cast<double>(d_);
    for (const double sd : table.sd) units_.push_back(sd > 0 ? sd * sd : 1);
    require(diagonal_ || d_ <= kMaxCovarianceVariables,
            "a full covariance can be fitted for at most ", kMaxCovarianceVariables,
            " variables, not ", d_, "; pass covariance='diagonal'");
    if (ridge_ == 0) check_spread(table);
  }

  [[nodiscard]] Pass evaluate(const Table& table, const Vector& theta) const override {
    const size_t count = count_in(theta), each = Scatter::sum_count(d_, diagonal_);
    Vector offsets = log_weights(theta);
    std::vector<Vector> whiteners;
    for (size_t k = 0; k < count; ++k) {
      offsets[k] += log_peak(whiteners.emplace_back(whitener(theta, k)));
    }
    const JointKernels& kernel = *kernels().joint;
    const Vector sums = table.sum_blocks(
        2 + count * (2 + each), count * kBlock + Scatter::scratch_size(d_),
        [&](Columns x, const double* weights, double* rows, double* lanes) {
          const auto map = [&](size_t k) {
            return Whitener{d_, diagonal_, &theta[k * block + 1], whiteners[k].data()};
          };
          double* scratch = rows + count * kBlock;
          for (size_t k = 0; k < count; ++k) {
            kernel.squared_lengths(map(k), -0.5, x.x, x.stride, x.size, scratch, rows + k * kBlock);
          }
          kernel.share_out(count, offsets.data(), kLeastLogShare, rows, kBlock, weights, x.size,
                           lanes);
          for (size_t k = 0; k < count; ++k) {
            kernel.add_scatter(map(k), x.x, x.stride, rows + k * kBlock, x.size, scratch,
                               lanes + (2 + 2 * count + k * each) * kLanes);
          }
        },
        kBlock);
    Pass pass = begin_pass(table, theta, sums.data());
    if (pass.ending != Ending::reached) return pass;
    Vector next = theta, counts;
    std::vector<Matrix> squares;
    for (size_t k = 0; k < count; ++k) {
      const double n = counts.emplace_back(pass.shares[k].count);
      Scatter scatter(d_, diagonal_, &sums[2 + 2 * count + k * each]);
      for (size_t i = 0; i < d_; ++i) {
        scatter.second(i, i) += n * ridge_ * units_[i];
        next[k * block + 1 + i] += scatter.first[i] / n;
      }
      add_gradient(k, whiteners[k], scatter, pass);
      scatter.recentre(n);
      squares.push_back(std::move(scatter.second));
    }
    if (const size_t k = set_covariances(next, std::move(squares), counts); k < count) {
      const bool is_few =
          count > 1 && !tied_ &&
          counts[k] < (diagonal_ ? 1.5 : static_cast<double>(d_) + 0.5) * table.thinning;
      pass.ending = is_few ? Ending::starved : Ending::collapsed;
    }
    for (size_t i = 0; i < theta.size(); ++i) pass.step[i] += next[i] - theta[i];
    return pass;
  }

  [[nodiscard]] JointLaw component(const Vector& theta, size_t k) const override {
    const double* mean = &theta[k * block + 1];
    return std::make_shared<MultivariateNormal>(Vector(mean, mean + d_), covariance(theta, k),
                                                variables_);
  }

  // A fraction of an observation with the data's own spread keeps small classes definite.
  [[nodiscard]] Vector start(const Table& table, const Memberships& members) const override {
    Vector theta(members.size() * block), counts;
    std::vector<Matrix> squares;
    for (size_t k = 0; k < members.size(); ++k) {
      const double n = counts.emplace_back(kernels().sum(members[k].data(), table.size()));
      if (!(n > 0)) return {};
      const Vector mean = weighted_mean(table, members[k]);
      theta[k * block] = log(n), std::ranges::copy(mean, &theta[k * block + 1]);
      Matrix& s = squares.emplace_back(Scatter(table, members[k], mean, diagonal_).second);
      const double prior = n * ridge_ + (members.size() > 1 ? 0.01 * table.thinning : 0);
      for (size_t i = 0; i < d_; ++i) s(i, i) += prior * units_[i];
    }
    return set_covariances(theta, std::move(squares), counts) == members.size() ? theta : Vector();
  }

  [[nodiscard]] Vector coordinates(const std::vector<JointLaw>& laws,
                                   Points weights) const override {
    Vector theta(laws.size() * block);
    std::vector<Matrix> squares;
    for (size_t k = 0; k < laws.size(); ++k) {
      require(dynamic_cast<const MultivariateNormal*>(laws[k].get()) != nullptr,
              "the start must be made of MultivariateNormal laws, as the model is");
      theta[k * block] = log(weights[k]), std::ranges::copy(laws[k]->mean(), &theta[k * block + 1]);
      Matrix& s = squares.emplace_back(laws[k]->covariance());
      for (double& entry : std::span(&s(0, 0), d_ * d_)) entry *= weights[k];
    }
    require(set_covariances(theta, std::move(squares), weights) == laws.size(),
            "a covariance of the start is too nearly singular; widen it");
    return theta;
  }

  // A row informs every variable at once, so a component needs far fewer rows than it has
  // parameters once there are more than three variables.
  [[nodiscard]] double needed_count(size_t k) const override {
    return tied_ ? 1 : diagonal_ ? 2 : min(own_parameters(k) + 0.0, 3 * static_cast<double>(d_));
  }

  [[nodiscard]] double unevenness(const Summit& summit) const override {
    if (tied_) return 0;
    const std::vector<Vector> logs = log_spreads(summit.theta);
    const Vector shares = weights(summit.theta);
    double sum = 0;
    for (size_t i = 0; i < logs[0].size(); ++i) {
      double common = 0;
      for (size_t k = 0; k < logs.size(); ++k) common += shares[k] * logs[k][i];
      for (size_t k = 0; k < logs.size(); ++k) {
        sum += square(logs[k][i] - common) / summit.pass.shares[k].distinct();
      }
    }
    return sum;
  }

  [[nodiscard]] int own_parameters(size_t /*k*/) const override {
    return static_cast<int>(tied_ ? d_ : spherical_ ? d_ + 1 : block - 1);
  }
  [[nodiscard]] int shared_parameters() const override {
    return static_cast<int>(tied_ ? block - 1 - d_ : 0);
  }

  void remove(Vector& theta, size_t k) const override {
    if (tied_) std::copy_n(&theta[1 + d_], block - 1 - d_, &theta[block + 1 + d_]);
    Structure::remove(theta, k);
  }

 private:
  void check_spread(const Table& table) const {
    constexpr const char* kWayOut = "; leave it out, or pass ridge=1e-6";
    require(diagonal_ || table.size() > d_, "too few observations: a covariance of ", d_,
            " variables needs more than ", d_, " distinct rows and the data have ", table.size(),
            "; pass covariance='diagonal' or ridge=1e-6");
    for (size_t j = 0; j < d_; ++j) {
      require(table.sd[j] > 0, variables_.label(j), " is constant, so the covariance is singular",
              kWayOut);
    }
    if (diagonal_) return;
    if (const Triangle root(table.covariance(), 1e-11); !root.is_complete()) {
      refuse(variables_.label(root.rank),
             " is a linear function of the columns before it, to within 1e-5 of its spread, so the "
             "covariance is singular",
             kWayOut);
    }
  }

  [[nodiscard]] size_t variance_at(size_t k, size_t i) const {
    return (tied_ ? 0 : k * block) + 1 + d_ + (spherical_ ? 0 : i);
  }
  [[nodiscard]] size_t slope_at(size_t k, size_t i, size_t j) const {
    return variance_at(k, d_) + i * (i - 1) / 2 + j;
  }
  // The layout of a Whitener's matrix.
  [[nodiscard]] size_t entry(size_t i, size_t j) const { return diagonal_ ? i : i * d_ + j; }
  [[nodiscard]] size_t first_in_row(size_t i) const { return diagonal_ ? i : 0; }

  [[nodiscard]] Vector whitener(const Vector& theta, size_t k) const {
    Vector w(diagonal_ ? d_ : d_ * d_);
    for (size_t i = 0; i < d_; ++i) {
      const double own = w[entry(i, i)] = exp(-0.5 * theta[variance_at(k, i)]);
      for (size_t j = first_in_row(i); j < i; ++j) w[entry(i, j)] = own * theta[slope_at(k, i, j)];
    }
    return w;
  }

  // With a ridge, EM is exact for the log density averaged over noise of that size.
  [[nodiscard]] double log_peak(const Vector& w) const {
    double sum = 0;
    for (size_t i = 0; i < d_; ++i) {
      sum += log(w[entry(i, i)]) - kLogSqrt2Pi;
      for (size_t j = first_in_row(i); ridge_ > 0 && j <= i; ++j) {
        sum -= 0.5 * ridge_ * units_[j] * square(w[entry(i, j)]);
      }
    }
    return sum;
  }

  [[nodiscard]] Matrix covariance(const Vector& theta, size_t k) const {
    Matrix result(d_);
    if (diagonal_) {
      for (size_t i = 0; i < d_; ++i) result(i, i) = exp(theta[variance_at(k, i)]);
      return result;
    }
    std::ranges::copy(whitener(theta, k), &result(0, 0));
    const Matrix factor = inverse_of_lower(result);
    return times_transpose(factor, factor);
  }

  void add_gradient(size_t k, const Vector& w, const Scatter& scatter, Pass& pass) const {
    const double n = pass.shares[k].count;
    const Matrix& s = scatter.second;
    double *mean_gradient = &pass.gradient[k * block + 1], *mean_scale = &pass.scale[k * block + 1];
    for (size_t i = 0; i < d_; ++i) {
      const size_t first = first_in_row(i);
      const double own = w[entry(i, i)];
      double residual = 0, squares = 0;
      for (size_t j = first; j <= i; ++j) residual += w[entry(i, j)] * scatter.first[j];
      for (size_t j = first; j <= i; ++j) {
        mean_gradient[j] += w[entry(i, j)] * residual, mean_scale[j] += square(w[entry(i, j)]);
        double cross = 0;  // of the residual with variable j
        for (size_t l = first; l <= i; ++l) cross += w[entry(i, l)] * (l < j ? s(j, l) : s(l, j));
        squares += cross * w[entry(i, j)];
        if (j == i) continue;
        pass.gradient[slope_at(k, i, j)] -= own * cross;
        pass.scale[slope_at(k, i, j)] = sqrt(n / s(j, j)) / own;
      }
      pass.gradient[variance_at(k, i)] += 0.5 * (squares - n), pass.scale[variance_at(k, i)] = 1;
    }
    for (size_t j = 0; j < d_; ++j) mean_scale[j] = 1 / sqrt(mean_scale[j]);
  }

  // From each component's sum of squares about its mean. Gives the first that is singular, or else
  // their number.
  size_t set_covariances(Vector& theta, std::vector<Matrix> squares, Points counts) const {
    for (size_t k = 1; tied_ && k < counts.size(); ++k) {
      for (size_t i = 0; i < d_ * d_; ++i) (&squares[0](0, 0))[i] += squares[k].entries()[i];
    }
    for (size_t k = 0; k < (tied_ ? 1 : counts.size()); ++k) {
      const double n = tied_ ? kernels().sum(counts.data(), counts.size()) : counts[k];
      Vector residuals(d_);
      for (size_t i = 0; i < d_; ++i) residuals[i] = squares[k](i, i);
      if (spherical_)
        residuals.assign(d_, kernels().sum(residuals.data(), d_) / static_cast<double>(d_));
      if (!diagonal_) {
        const Triangle root(squares[k], 1e-12);
        if (!root.is_complete()) return k;
        const Matrix inverse = inverse_of_lower(root.lower);
        for (size_t i = 0; i < d_; ++i) {
          residuals[i] = square(root.lower(i, i));
          for (size_t j = 0; j < i; ++j)
            theta[slope_at(k, i, j)] = inverse(i, j) * root.lower(i, i);
        }
      }
      for (size_t i = 0; i < d_; ++i) {
        if (!(residuals[i] > 1e-24 * n * units_[i])) return k;
        theta[variance_at(k, i)] = log(residuals[i] / n);
      }
    }
    return counts.size();
  }

  // For each component, the matrix logarithm of its spread relative to the pooled one.
  [[nodiscard]] std::vector<Vector> log_spreads(const Vector& theta) const {
    const Vector shares = weights(theta);
    std::vector<Vector> logs(shares.size());
    if (diagonal_) {
      for (size_t k = 0; k < logs.size(); ++k) {
        for (size_t i = 0; i < d_; ++i) logs[k].push_back(0.5 * theta[variance_at(k, i)]);
      }
      return logs;
    }
    std::vector<Matrix> covariances;
    Matrix pooled(d_);
    for (size_t k = 0; k < logs.size(); ++k) {
      const Matrix& own = covariances.emplace_back(covariance(theta, k));
      for (size_t i = 0; i < d_ * d_; ++i) (&pooled(0, 0))[i] += shares[k] * own.entries()[i];
    }
    const Matrix w = inverse_of_lower(Triangle(pooled, 0).lower);
    for (size_t k = 0; k < logs.size(); ++k) {
      const Eigensystem axes(times_transpose(times_transpose(w, covariances[k]), w));
      logs[k].resize(d_ * d_);
      for (size_t a = 0; a < d_; ++a) {
        const double log_sd = 0.5 * log(axes.values[a]);
        for (size_t i = 0; i < d_; ++i) {
          const double factor = log_sd * axes.vectors(a, i);
          for (size_t j = 0; j < d_; ++j) logs[k][i * d_ + j] += factor * axes.vectors(a, j);
        }
      }
    }
    return logs;
  }

  Variables variables_;
  size_t d_;
  bool tied_, spherical_, diagonal_;
  double ridge_;
  Vector units_;  // the variances of the data
};

}  // namespace

std::unique_ptr<Structure> normal_structure(const JointModel& model, const Table& table) {
  return std::make_unique<Normals>(model, table);
}

}  // namespace mixwell
