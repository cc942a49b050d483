// A model of several variables on a data set: what the search needs to know of it.
//
// A point, `theta`, has a block of unconstrained coordinates for each of the model's first so many
// components. Each block begins with the log of a weight; only the ratios of weights matter.
#pragma once

#include <optional>

#include "fit/likelihood.hpp"
#include "multivariate/fit/joint_model.hpp"
#include "multivariate/fit/table.hpp"

namespace mixwell {

enum class Ending : std::uint8_t {
  reached,     // a maximum; for one pass, no trouble
  unfinished,  // out of iterations
  collapsed,   // a component shrank onto tied values
  starved,     // a component was left with too few rows
  impossible,  // some row has no probability
};

enum class Freedom : std::uint8_t { held, smooth, stepped };

// What one pass over the data tells of a point.
struct Pass {
  Ending ending = Ending::impossible;
  double value = -kInf;
  double doubt = 0;  // minus the log probability that each row came from its likeliest component
  std::vector<Surface::Share> shares;
  Vector gradient;
  Vector step;   // that of EM, or one like it
  Vector scale;  // a change that one observation could just detect; 0 for what cannot move
};

struct Summit {
  Vector theta;
  Pass pass;
  double score = -kInf;  // the value less the penalty of fit/rule.hpp
  bool admissible = false;

  [[nodiscard]] bool is_alive() const { return pass.ending <= Ending::unfinished; }
};

// The weight that each component has at each row of a table, padded with zeros as its weights are.
using Memberships = std::vector<Vector>;

class Structure {
 public:
  virtual ~Structure() = default;

  [[nodiscard]] size_t count_in(const Vector& theta) const { return theta.size() / block; }
  [[nodiscard]] Vector log_weights(const Vector& theta) const;
  [[nodiscard]] std::vector<JointLaw> components(const Vector& theta) const;
  [[nodiscard]] Vector weights(const Vector& theta) const;

  [[nodiscard]] virtual Pass evaluate(const Table& table, const Vector& theta) const = 0;
  [[nodiscard]] virtual JointLaw component(const Vector& theta, size_t k) const = 0;

  // Rough estimates; empty if a component has too little to go on.
  [[nodiscard]] virtual Vector start(const Table& table, const Memberships& members) const = 0;
  // Refuses laws of other families than the model's.
  [[nodiscard]] virtual Vector coordinates(const std::vector<JointLaw>& laws,
                                           Points weights) const = 0;

  // For the rule against spurious maxima: the weight that component k needs, and the logs of each
  // component's spreads.
  [[nodiscard]] virtual double needed_count(size_t k) const = 0;
  [[nodiscard]] virtual std::vector<Vector> log_spreads(const Vector& /*theta*/) const {
    return {};
  }

  [[nodiscard]] virtual int own_parameters(size_t k) const = 0;  // free ones, the weight aside
  [[nodiscard]] virtual int shared_parameters() const { return 0; }
  [[nodiscard]] virtual bool interchangeable(size_t /*k*/, size_t /*l*/) const { return true; }

  virtual void remove(Vector& theta, size_t k) const;  // one of several like components

  // Keeps a point within the limits of its parameters.
  virtual void confine(Vector& /*theta*/) const {}
  // Improves the parameters that have no derivative.
  virtual void search_steps(const Table& /*table*/, Summit& /*summit*/) const {}
  // Lets parameters that ran towards a limit take it, and says which did.
  virtual Names settle(Vector& /*theta*/, const Positions& /*places*/) const { return {}; }

  size_t block = 1;
  double row_cost = 1;             // rough nanoseconds for one row and component in a pass
  bool needs_all_rows = false;     // a subsample would give no start, or a worse one
  bool steps_are_newtons = false;  // and so converge quadratically
  // For each parameter of the components' margins in turn; empty for normals.
  std::vector<Freedom> freedoms;

 protected:
  // A pass with the sums of JointKernels::share_out read, and the weights' coordinates filled in.
  [[nodiscard]] Pass begin_pass(const Table& table, Points log_weights, const double* sums) const;
  void add_freedoms(const Model& model);
};

// The largest move of any coordinate, in units of its scale.
double length_of(const Vector& step, const Vector& scale);

// Says that parameter j of a law, which the user knows as `name`, can go no further.
std::string limit_note(const Component& law, int j, const std::string& name);

std::unique_ptr<Structure> normal_structure(const JointModel& model, const Table& table);
std::unique_ptr<Structure> product_structure(const JointModel& model, const Table& table);
std::unique_ptr<Structure> copula_structure(const JointModel& model, const Table& table);

std::unique_ptr<Structure> structure_of(const JointModel& model, const Table& table);

// The point of a whole law. Refuses one that is not of the model's form.
Vector coordinates_of(const JointModel& model, const Structure& structure, const Table& table,
                      const JointLaw& law);

// Climbs until the gain that is left falls below the tolerance. A summit with no pass is a start.
// A climb that is about to reach one of the `known` summits gives that.
Summit ascend(const Structure& structure, const Table& table, Summit from, double tolerance,
              int iterations, std::span<const Summit> known = {});

}  // namespace mixwell
