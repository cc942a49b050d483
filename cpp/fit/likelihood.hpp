// A model's log-likelihood on a data set, with its exact gradient and Hessian, in one pass that
// holds only a block of points at a time.
#pragma once

#include "fit/coordinates.hpp"
#include "fit/jets.hpp"
#include "math/cholesky.hpp"

namespace mixwell {

// The log-likelihood near a point. Matrices hold their lower triangles.
struct Surface {
  // What one component accounts for among the rows that are not censored on one side.
  struct Share {
    double count = 0, squares = 0;

    // The effective number of distinct values.
    [[nodiscard]] double distinct() const { return count * count / squares; }
  };

  Surface(size_t coordinates, size_t components)
      : gradient(coordinates), information(coordinates), metric(coordinates), shares(components) {}

  double value = 0;
  double doubt = 0;  // minus the log probability that each row came from its likeliest class
  std::vector<double> gradient;
  Matrix information;  // minus the Hessian
  Matrix metric;       // the information if classes were known, estimated from the gradients
  std::vector<Share> shares;
};

class Likelihood {
 public:
  Likelihood(const Model& model, const Dataset& data);

  // False if the parameters are invalid or some row is impossible under them.
  bool evaluate(const Estimate& at, Surface& surface);

  [[nodiscard]] Surface blank_surface() const { return {coordinates.size(), model.size()}; }

  const Model& model;
  const Dataset& data;
  const Coordinates coordinates;
  size_t passes = 0;  // over the data, so far

 private:
  // One term of a variable's derivative with respect to the coordinates.
  struct Link {
    size_t variable;
    int coordinate;
    double factor;
  };

  void prepare(const Estimate& at);
  void sum_rows(const Rows& rows, size_t first, size_t count, double* workspace,
                double* totals) const;
  void fill_jets(const RowBlock& block, double* jets, double* share_sums) const;
  void add_totals(const Estimate& at, const Rows& rows, Surface& surface);
  void add_weight_curvature(const Estimate& at, double sign, Surface& surface) const;

  // The classes are the components (or all competing risks as one), then any point mass at zero.
  std::vector<int> variables_;
  std::vector<double> log_weights_, atoms_;
  std::vector<ComponentJets> jets_;
  std::vector<Link> links_;
  size_t parameter_links_ = 0, jet_size_ = 0, sum_count_ = 0, workspace_size_ = 0;
  bool needs_tails_;
  std::unique_ptr<double[]> workspace_;
  std::vector<double> totals_, gradient_, class_counts_;
  Matrix information_, metric_;  // in the variables of kernels/mixture_sums.hpp
};

}  // namespace mixwell
