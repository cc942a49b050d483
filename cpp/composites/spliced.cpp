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
  if (below > 0) {
    require(body->tail_at({false, true}, threshold) > -kInf,
            "the body has no probability up to the threshold ", threshold);
    pieces_.push_back(std::make_shared<Truncated>(body, -kInf, threshold)),
        weights_.push_back(below);
  }
  if (above > 0) {
    require(tail->tail_at({true, true}, threshold) > -kInf,
            "the tail has no probability above the threshold ", threshold,
            "; it is a law of the values themselves, so give it the threshold as its location");
    pieces_.push_back(std::make_shared<Truncated>(tail, next_up(threshold), kInf)),
        weights_.push_back(above);
  }
  wrap(std::make_shared<Mixture>(pieces_, weights_));
}

// Through the piece that holds the level, counted from the nearer end of the law.
void Spliced::invert(bool upper, Points p, double* out) const {
  if (has_atoms || pieces_.size() == 1) return Wrapper::invert(upper, p, out);
  Block small;
  std::array<std::uint8_t, kBlock> ways;  // 2 for counting from the top, and 1 for the tail's piece
  for (size_t i = 0; i < p.size(); ++i) {
    small[i] = min(p[i], 1 - p[i]);  // exact above 1/2
    const bool from_top = (p[i] > 0.5) != upper;
    const bool in_tail =
        (from_top & (small[i] < weights_[1])) | (!from_top & (small[i] > weights_[0]));
    ways[i] = static_cast<std::uint8_t>(2 * static_cast<int>(from_top) + static_cast<int>(in_tail));
  }
  for (size_t way = 0; way < 4; ++way) {
    const size_t end = way / 2, piece = way % 2;
    redo_where(
        {small.data(), p.size()}, out, [&](size_t i) { return ways[i] == way; },
        [&](Points levels, double* x) {
          const double passed = piece == end ? 0 : weights_[end], weight = weights_[piece];
          Block own;
          for (size_t i = 0; i < levels.size(); ++i)
            own[i] = min((levels[i] - passed) / weight, 1.0);
          pieces_[piece]->invert(end == 1, {own.data(), levels.size()}, x);
        });
  }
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
