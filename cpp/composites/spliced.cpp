#include "composites/spliced.hpp"

#include "composites/mixture.hpp"
#include "composites/truncated.hpp"

namespace mixwell {

Spliced::Spliced(const Law& body, const Law& tail, double threshold, double tail_weight)
    : Wrapper({body, tail}), threshold_(threshold + 0.0), tail_weight_(tail_weight) {
  require(is_finite(threshold), "threshold must be finite, not ", threshold);
  const bool own = is_nan(tail_weight);
  const double above = own ? body->tail_at({true}, threshold) : tail_weight;
  const double below = own ? body->tail_at({}, threshold) : 1 - tail_weight;
  require(above >= 0 && above <= 1, "tail_weight must be from 0 to 1, not ", above);
  std::vector<Law> pieces;
  std::vector<double> weights;
  if (below > 0) {
    require(body->tail_at({false, true}, threshold) > -kInf,
            "the body has no probability up to the threshold ", threshold);
    pieces.push_back(std::make_shared<Truncated>(body, -kInf, threshold)), weights.push_back(below);
  }
  if (above > 0) {
    require(tail->tail_at({true, true}, threshold) > -kInf,
            "the tail has no probability above the threshold ", threshold,
            "; it is a law of the values themselves, so give it the threshold as its location");
    pieces.push_back(std::make_shared<Truncated>(tail, next_up(threshold), kInf)),
        weights.push_back(above);
  }
  wrap(std::make_shared<Mixture>(std::move(pieces), std::move(weights)));
}

std::vector<Named> Spliced::parameters() const {
  std::vector<Named> named{
      {"threshold", threshold_},
      {"tail_weight", is_nan(tail_weight_) ? tail_at({true}, threshold_) : tail_weight_}};
  append_parameters_of_parts(named);
  return named;
}

Value Spliced::describe() const {
  Value description = Value::map({{"family", family()},
                                  {"body", parts()[0]},
                                  {"tail", parts()[1]},
                                  {"threshold", threshold_}});
  if (!is_nan(tail_weight_)) description.add("tail_weight", tail_weight_ + 0.0);
  return description;
}

}  // namespace mixwell
