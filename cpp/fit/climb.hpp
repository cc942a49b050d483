// Damped Newton ascent to one local maximum. The damping adds a multiple of the complete-data
// information, so heavy damping gives the steps of EM and none gives Newton's.
#pragma once

#include "fit/likelihood.hpp"

namespace mixwell {

enum class Outcome : std::uint8_t {
  maximum,     // with positive definite information
  at_limit,    // a maximum but for parameters that stopped at their limits
  flat,        // no further gain, but the information is singular
  reduced,     // a maximum of the model with a component less
  known,       // about to reach a maximum found before, or one lower than is needed
  collapsed,   // a component shrank onto one distinct value
  starved,     // a component lost its weight
  impossible,  // the start gives some row no probability
  unfinished,  // out of iterations
};

struct Reduction;

struct Peak {
  Outcome outcome = Outcome::impossible;
  Estimate estimate;
  double value = -kInf, doubt = 0;
  std::vector<Surface::Share> shares;
  size_t culprit = 0;  // the component that collapsed or starved
  double score = -kInf;
  bool admissible = false, at_pole = false;    // see fit/rule.hpp
  std::shared_ptr<const Reduction> reduction;  // for a reduced peak

  [[nodiscard]] bool reached() const { return outcome <= Outcome::reduced; }
};

// A peak of a model with one part removed: a component, or past the last of them, zero inflation.
struct Reduction {
  Model model;
  Peak peak;
  size_t removed;
};

struct Effort {
  double damping;    // to begin with
  double tolerance;  // of the Newton decrement, per observation
  int iterations = 300;
  double needed = -kInf;  // the value below which a maximum is of no use
  int patience = 100;     // iterations that together must gain something
};

inline constexpr Effort kExplore{0.5, 1e-7}, kRefine{0, 1e-7}, kPolish{0, 1e-12};

class Climber {
 public:
  Climber(const Model& model, const Dataset& data);

  Peak climb(Estimate start, Effort effort, std::span<const Peak> known = {});

  // The surface at the last peak, from just before its final, negligible step.
  [[nodiscard]] const Surface& surface() const { return here_; }

  Likelihood likelihood;

 private:
  [[nodiscard]] bool is_dominated() const;
  [[nodiscard]] bool is_remote() const;
  bool make_possible(Estimate& estimate);
  void choose_metric();
  bool solve(double damping);
  [[nodiscard]] bool is_known(double decrement, std::span<const Peak> known) const;
  [[nodiscard]] double allowed_share_of_step(const Estimate& from) const;
  [[nodiscard]] bool has_failed(Peak& peak) const;
  bool pin_at_limits(const Estimate& at);

  Surface here_, trial_;
  Matrix metric_;  // of which the damping adds a multiple
  Cholesky cholesky_;
  std::vector<double> step_;
  std::vector<std::uint8_t> pinned_;
};

}  // namespace mixwell
