#include "composites/kernel_density.hpp"

#include "composites/bandwidth.hpp"
#include "composites/truncated.hpp"
#include "distribution/data.hpp"

namespace mixwell {
namespace {

constexpr std::array<std::string_view, 4> kKernelNames{"Gaussian", "Epanechnikov", "Triangular",
                                                       "Uniform"};

}  // namespace

KernelDensity::KernelDensity(const Value& description)
    : data_(checked_tally(description["data"], description.find("weights"))),
      kernel_(static_cast<Kernel>(description.find("kernel").choice(kKernelNames))),
      bandwidth_(choose_bandwidth(data_, description.find("bandwidth"))),
      bounded_by_data_(description.find("bounded_by_data").flag_or(true)) {
  if (const Value& bounds = description.find("bounds"); !bounds.is_null()) {
    bounds_ = bounds.numbers().copy(), bounded_by_data_ = false;
    add_reflections();
  }
  const Tally& points = bounds_.empty() ? data_ : reflected_;
  sum_ = kernel_ == Kernel::gaussian ? gaussian_sum(points, bandwidth_)
                                     : compact_sum(points, bandwidth_, kernel_);
  if (!bounds_.empty()) {
    const double reach = kernel_ == Kernel::gaussian ? kInf : bandwidth_;
    wrap(std::make_shared<Truncated>(sum_, max(bounds_[0], data_.values.front() - reach),
                                     min(bounds_[1], data_.values.back() + reach)));
  } else if (bounded_by_data_) {
    require(data_.values.size() > 1, "every value is ", data_.values[0],
            ", which leaves no range to bound the density; pass bounded_by_data=False");
    wrap(std::make_shared<Truncated>(sum_, data_.values.front(), data_.values.back()));
  } else {
    wrap(sum_);
  }
}

// Folding the kernels back at the bounds equals adding mirror images and truncating.
void KernelDensity::add_reflections() {
  require(bounds_.size() == 2 && bounds_[0] < bounds_[1],
          "bounds must be two numbers, the lower first; use inf for an open side");
  const double low = bounds_[0], high = bounds_[1], width = high - low;
  require(data_.values.front() >= low && data_.values.back() <= high, "the data run from ",
          data_.values.front(), " to ", data_.values.back(), ", beyond the bounds [", low, ", ",
          high, "]");
  require(bandwidth_ <= 4 * width, "the bandwidth ", bandwidth_,
          " is over four times the distance between the bounds; choose a smaller one");
  const double reach = (kernel_ == Kernel::gaussian ? 9 : 1) * bandwidth_;
  std::vector<double> x = data_.values, w = data_.weights;
  for (const double direction : {-1, 1}) {
    double mirror = direction < 0 ? low : high;
    std::vector<double> image = data_.values;
    for (double passed = 0; is_finite(mirror) && passed < reach; passed += width) {
      for (double& value : image) value = mirror + (mirror - value);
      x.insert(x.end(), image.begin(), image.end());
      w.insert(w.end(), data_.weights.begin(), data_.weights.end());
      mirror += direction * width;
    }
  }
  reflected_ = tally(x, w);
}

void KernelDensity::pdf(Points x, double* out, bool log) const {
  bounded_by_data_ ? sum_->density(x, out, log) : density(x, out, log);
}

Value KernelDensity::describe() const {
  Value description =
      Value::map({{"family", family()},
                  {"kernel", std::string(kKernelNames[static_cast<size_t>(kernel_)])},
                  {"bandwidth", bandwidth_},
                  {"bounded_by_data", bounded_by_data_}});
  if (!bounds_.empty()) description.add("bounds", bounds_);
  return description.add("data", Array(Points(data_.values)))
      .add("weights", Array(Points(data_.weights)));
}

}  // namespace mixwell
