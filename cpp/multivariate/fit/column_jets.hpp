#pragma once

#include "fit/jets.hpp"
#include "multivariate/columns.hpp"

namespace mixwell {

// A law's log density with its derivatives. Counts repeat, so over a short range they are looked
// up.
class ColumnJets {
 public:
  void prepare(const Component& law, const Parameters& p, double unit, const Rows& range) {
    jets_.prepare(law, p, unit, false);
    needs_logs_ = law.family->about.values == Values::positive;
    if (range.size == 0) return;
    least_ = range.x[0];
    table_.resize((range.x.size() + kRow - 1) / kRow * size());
    for (size_t first = 0; first < range.x.size(); first += kRow) {
      jets_.log_density({range, first, std::min(kRow, range.x.size() - first)},
                        &table_[first / kRow * size()]);
    }
  }

  [[nodiscard]] size_t variables() const { return jets_.variables(); }
  [[nodiscard]] size_t size() const { return jet_rows(variables()) * kRow; }

  // The logs of the values are filled in when first needed.
  void log_density(Rows& values, double* jet) const {
    const size_t n = values.x.size(), size = this->size();
    if (needs_logs_ && values.log_x.empty()) {
      values.log_x.resize(n);
      kernels().log(values.x.data(), values.log_x.data(), n);
    }
    if (table_.empty()) return jets_.log_density({values, 0, n}, jet);
    for (size_t i = 0; i < n; ++i) {
      const size_t place = static_cast<std::uint32_t>(values.x[i] - least_);
      const double* from = &table_[place / kRow * size + place % kRow];
      for (size_t row = 0; row < size; row += kRow) jet[row + i] = from[row];
    }
  }

 private:
  ComponentJets jets_;
  Vector table_;
  double least_ = 0;
  bool needs_logs_ = false;
};

}  // namespace mixwell
