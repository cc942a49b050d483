// Mixtures of multivariate normals.
#include <algorithm>

#include "multivariate/fit/normal_coordinates.hpp"
#include "multivariate/normal.hpp"

namespace mixwell {
namespace {

constexpr double kLeastLogShare = -40;  // smaller shares of a row are lost in rounding its sum

class Normals final : public Structure {
 public:
  Normals(const JointModel& model, const Table& table)
      : variables_(table.variables), chart_(model, table), d_(table.width()) {
    block = chart_.block;
    const size_t terms = 1 + d_ + std::max(model.covariance_parameters(d_), d_);
    row_cost = 3 + 0.15 * static_cast<double>(terms) + 0.3 * static_cast<double>(d_);
    require(chart_.diagonal || d_ <= kMaxCovarianceVariables,
            "a full covariance can be fitted for at most ", kMaxCovarianceVariables,
            " variables, not ", d_, "; pass covariance='diagonal'");
    if (chart_.ridge == 0) check_spread(table);
  }

  [[nodiscard]] Pass evaluate(const Table& table, const Vector& theta) const override {
    const size_t count = count_in(theta), each = Scatter::sum_count(d_, chart_.diagonal);
    const size_t entries = chart_.whitener_size();
    const Vector logs = log_weights(theta);
    Vector offsets = logs, whiteners(count * entries);
    for (size_t k = 0; k < count; ++k)
      offsets[k] += chart_.whiten(theta, k, &whiteners[k * entries]);
    const JointKernels& kernel = *kernels().joint;
    const Vector sums = table.sum_blocks(
        2 + count * (2 + each), count * kBlock + Scatter::scratch_size(d_),
        [&](Columns x, const double* weights, double* rows, double* lanes) {
          const auto map = [&](size_t k) {
            return Whitener{d_, chart_.diagonal, &theta[chart_.mean_at(k)],
                            &whiteners[k * entries]};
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
    Pass pass = begin_pass(table, logs, sums.data());
    if (pass.ending != Ending::reached) return pass;
    Vector next = theta, counts(count);
    std::vector<Matrix> squares(count);
    for (size_t k = 0; k < count; ++k) {
      const double n = counts[k] = pass.shares[k].count;
      Scatter scatter(d_, chart_.diagonal, &sums[2 + 2 * count + k * each]);
      for (size_t i = 0; i < d_; ++i) {
        scatter.second(i, i) += n * chart_.ridge * chart_.units[i];
        next[chart_.mean_at(k) + i] += scatter.first[i] / n;
      }
      chart_.add_gradient(k, &whiteners[k * entries], scatter, pass);
      scatter.recentre(n);
      squares[k] = std::move(scatter.second);
    }
    if (const size_t k = chart_.set_covariances(next, std::move(squares), counts); k < count) {
      const bool is_few =
          count > 1 && !chart_.tied &&
          counts[k] < (chart_.diagonal ? 1.5 : static_cast<double>(d_) + 0.5) * table.thinning;
      pass.ending = is_few ? Ending::starved : Ending::collapsed;
    }
    for (size_t i = 0; i < theta.size(); ++i) pass.step[i] += next[i] - theta[i];
    return pass;
  }

  [[nodiscard]] JointLaw component(const Vector& theta, size_t k) const override {
    const double* mean = &theta[chart_.mean_at(k)];
    return std::make_shared<MultivariateNormal>(Vector(mean, mean + d_),
                                                chart_.covariance(theta, k), variables_);
  }

  // A fraction of an observation with the data's own spread keeps small classes definite.
  [[nodiscard]] Vector start(const Table& table, const Memberships& members) const override {
    Vector theta(members.size() * block), counts;
    std::vector<Matrix> squares;
    for (size_t k = 0; k < members.size(); ++k) {
      const double n = counts.emplace_back(kernels().sum(members[k].data(), table.size()));
      if (!(n > 0)) return {};
      const Vector mean = weighted_mean(table, members[k]);
      theta[k * block] = log(n), std::ranges::copy(mean, &theta[chart_.mean_at(k)]);
      Matrix& s = squares.emplace_back(Scatter(table, members[k], mean, chart_.diagonal).second);
      const double prior = n * chart_.ridge + (members.size() > 1 ? 0.01 * table.thinning : 0);
      for (size_t i = 0; i < d_; ++i) s(i, i) += prior * chart_.units[i];
    }
    if (chart_.set_covariances(theta, std::move(squares), counts) < members.size()) return {};
    return theta;
  }

  [[nodiscard]] Vector coordinates(const std::vector<JointLaw>& laws,
                                   Points weights) const override {
    Vector theta(laws.size() * block);
    std::vector<Matrix> squares;
    for (size_t k = 0; k < laws.size(); ++k) {
      require(dynamic_cast<const MultivariateNormal*>(laws[k].get()) != nullptr,
              "the start must be made of MultivariateNormal laws, as the model is");
      theta[k * block] = log(weights[k]);
      std::ranges::copy(laws[k]->mean(), &theta[chart_.mean_at(k)]);
      add_multiple(weights[k], laws[k]->covariance(), squares.emplace_back(d_));
    }
    require(chart_.set_covariances(theta, std::move(squares), weights) == laws.size(),
            "a covariance of the start is too nearly singular; widen it");
    return theta;
  }

  // A row informs every variable at once, so a component needs far fewer rows than it has
  // parameters once there are more than three variables.
  [[nodiscard]] double needed_count(size_t k) const override {
    return chart_.tied       ? 1
           : chart_.diagonal ? 2
                             : min(own_parameters(k) + 0.0, 3 * static_cast<double>(d_));
  }

  // The matrix logarithm of each component's spread relative to the pooled one.
  [[nodiscard]] std::vector<Vector> log_spreads(const Vector& theta) const override {
    const Vector shares = weights(theta);
    std::vector<Vector> logs(shares.size());
    if (chart_.tied) return logs;
    if (chart_.diagonal) {
      for (size_t k = 0; k < logs.size(); ++k) {
        for (size_t i = 0; i < d_; ++i) logs[k].push_back(0.5 * theta[chart_.variance_at(k, i)]);
      }
      return logs;
    }
    std::vector<Matrix> covariances;
    Matrix pooled(d_);
    for (size_t k = 0; k < logs.size(); ++k) {
      add_multiple(shares[k], covariances.emplace_back(chart_.covariance(theta, k)), pooled);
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

  [[nodiscard]] int own_parameters(size_t /*k*/) const override {
    return static_cast<int>(chart_.tied ? d_ : block - 1);
  }
  [[nodiscard]] int shared_parameters() const override {
    return static_cast<int>(chart_.tied ? block - 1 - d_ : 0);
  }

  void remove(Vector& theta, size_t k) const override {
    if (chart_.tied) std::copy_n(&theta[1 + d_], block - 1 - d_, &theta[block + 1 + d_]);
    Structure::remove(theta, k);
  }

 private:
  void check_spread(const Table& table) const {
    constexpr const char* kWayOut = "; leave it out, or pass ridge=1e-6";
    require(chart_.diagonal || table.size() > d_, "too few observations: a covariance of ", d_,
            " variables needs more than ", d_, " distinct rows and the data have ", table.size(),
            "; pass covariance='diagonal' or ridge=1e-6");
    for (size_t j = 0; j < d_; ++j) {
      require(table.sd[j] > 0, variables_.label(j), " is constant, so the covariance is singular",
              kWayOut);
    }
    if (chart_.diagonal) return;
    if (const Triangle root(table.covariance(), 1e-11); !root.is_complete()) {
      refuse(variables_.label(root.rank),
             " is a linear function of the columns before it, to within 1e-5 of its spread, so the "
             "covariance is singular",
             kWayOut);
    }
  }

  Variables variables_;
  NormalCoordinates chart_;
  size_t d_;
};

}  // namespace

std::unique_ptr<Structure> normal_structure(const JointModel& model, const Table& table) {
  return std::make_unique<Normals>(model, table);
}

}  // namespace mixwell
