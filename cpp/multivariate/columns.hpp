// Points in several variables, held a variable at a time.
#pragma once

#include <algorithm>

#include "distribution/distribution.hpp"
#include "kernels/joint.hpp"

namespace mixwell {

using Vector = std::vector<double>;
using Positions = std::vector<size_t>;

constexpr size_t whole_tiles(size_t n) { return (n + kTile - 1) / kTile * kTile; }

// A view of `size` points. Each column can be read up to whole_tiles(size).
struct Columns {
  const double* x;
  size_t stride, size;

  Points operator[](size_t j) const { return {x + j * stride, size}; }
  [[nodiscard]] Columns rows(size_t first, size_t most) const {
    return {x + first, stride, std::min(most, size - first)};
  }
};

class ColumnStore {
 public:
  ColumnStore(size_t variables, size_t size, double value = 0)
      : size_(size), x_(variables * whole_tiles(size), value) {}

  // From points given one after another.
  ColumnStore(size_t variables, Points rows) : ColumnStore(variables, rows.size() / variables) {
    for (size_t first = 0; first < size_; first += kTile) {  // so that wide rows stay in the cache
      const size_t last = std::min(first + kTile, size_);
      for (size_t j = 0; j < variables; ++j) {
        for (size_t i = first; i < last; ++i) (*this)[j][i] = rows[i * variables + j];
      }
    }
  }

  // Keeps the first so many points.
  void shorten(size_t size) {
    const size_t from = whole_tiles(size_), to = whole_tiles(size);
    for (size_t j = 1; to < from && j * from < x_.size(); ++j)
      std::copy_n(&x_[j * from], to, &x_[j * to]);
    size_ = size;
  }

  double* operator[](size_t j) { return x_.data() + j * whole_tiles(size_); }
  // NOLINTNEXTLINE(google-explicit-constructor): a store stands for its view
  operator Columns() const { return {x_.data(), whole_tiles(size_), size_}; }

 private:
  size_t size_;
  Vector x_;
};

template <class T>
std::vector<T> picked(const std::vector<T>& items, const Positions& positions) {
  std::vector<T> chosen;
  for (const size_t i : positions) chosen.push_back(items[i]);
  return chosen;
}

}  // namespace mixwell
