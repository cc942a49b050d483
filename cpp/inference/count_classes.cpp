#include "inference/count_classes.hpp"

#include <algorithm>

namespace mixwell {

CountClasses split_counts(const Mixture& mixture, const Tally& sample) {
  const size_t classes = mixture.class_count(), size = sample.values.size();
  const double n = kernels().sum(sample.weights.data(), size);
  CountClasses result{{classes, std::vector<double>(size)}};
  std::vector<double> posterior(classes), remainders(classes);
  for (size_t i = 0; i < size; ++i) {
    mixture.posterior({&sample.values[i], 1}, posterior.data());
    double left = sample.weights[i];
    for (size_t k = 0; k < classes; ++k) {
      const double share = posterior[k] * sample.weights[i];
      left -= result.counts[k][i] = floor(share), remainders[k] = share - floor(share);
    }
    for (; left > 0; --left) {
      const auto k = std::ranges::max_element(remainders) - remainders.begin();
      result.counts[k][i] += min(left, 1.0), remainders[k] = -1;
    }
    for (size_t k = 0; k < classes; ++k) {
      if (const double count = result.counts[k][i]; count > 0) {
        result.log_likelihood +=
            count * (log(posterior[k]) + mixture.mass_at(sample.values[i], true));
        result.saturated_log_likelihood += count * log(count / n);
      }
    }
  }
  return result;
}

CountSummary summarise_counts(Points values, Points counts) {
  const Sample sample{values.data(), counts.data(), values.size()};
  const double n = sample.total();
  const auto [mean, sd] = sample.spread();
  const auto first = static_cast<size_t>(std::ranges::max_element(counts) - counts.begin());
  size_t last = first;
  while (last + 1 < values.size() && counts[last + 1] == counts[first] &&
         values[last + 1] == values[last] + 1)
    ++last;
  CountSummary summary{n, mean, n > 1 ? sd * sd * n / (n - 1) : 0,
                       (values[first] + values[last]) / 2};
  for (size_t q = 0; q < 3; ++q) {
    const double level = static_cast<double>(q + 1) / 4, x = sample.quantile(level);
    const double through = kernels().sum(counts.data(), rank_in(values, x) + 1);
    summary.quartiles[q] = through == level * n ? x + 0.5 : x;
  }
  return summary;
}

}  // namespace mixwell
