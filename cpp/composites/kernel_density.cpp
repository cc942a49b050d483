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
    : kernel_(static_cast<Kernel>(description.find("kernel").choice(kKernelNames))),
      bounded_by_data_(description.find("bounded_by_data").flag_or(true)) {
  read_data(description);
  const auto [least, most] = data_->range();
  if (const Value& bounds = description.find("bounds"); !bounds.is_null()) {
    bounds_ = bounds.numbers().copy(), bounded_by_data_ = false;
    add_reflections();
  }
  const BoxedSample& points = reflected_ ? *reflected_ : *data_;
  sum_ = kernel_ == Kernel::gaussian ? gaussian_sum(points, bandwidth_)
                                     : compact_sum(points, bandwidth_, kernel_);
  if (!bounds_.empty()) {
    const double reach = kernel_ == Kernel::gaussian ? kInf : bandwidth_;
    wrap(std::make_shared<Truncated>(sum_, max(bounds_[0], least - reach),
                                     min(bounds_[1], most + reach)));
  } else if (bounded_by_data_) {
    require(least < most, "every value is ", least,
            ", which leaves no range to bound the density; pass bounded_by_data=False");
    wrap(std::make_shared<Truncated>(sum_, least, most));
  } else {
    wrap(sum_);
  }
}

// Only the Gaussian kernel can do without a sort, and only with no weights.
void KernelDensity::read_data(const Value& description) {
  const Value &weights = description.find("weights"), &request = description.find("bandwidth");
  const Array values = description["data"].numbers();
  if (kernel_ == Kernel::gaussian && weights.is_null() && !values.empty()) {
    check_finite(values);
    bandwidth_ = choose_bandwidth(values, {}, request);
    data_.emplace(values, box_width(kernel_) * bandwidth_);
  } else {
    Tally sorted = checked_tally(description["data"], weights);
    bandwidth_ = choose_bandwidth(sorted.values, sorted.weights, request);
    data_.emplace(std::move(sorted), box_width(kernel_) * bandwidth_);
  }
}

// Folding the kernels back at the bounds equals adding mirror images and truncating.
void KernelDensity::add_reflections() {
  require(bounds_.size() == 2 && bounds_[0] < bounds_[1],
          "bounds must be two numbers, the lower first; use inf for an open side");
  const double low = bounds_[0], high = bounds_[1], width = high - low;
  const auto [least, most] = data_->range();
  require(least >= low && most <= high, "the data run from ", least, " to ", most,
          ", beyond the bounds [", low, ", ", high, "]");
  require(bandwidth_ <= 4 * width, "the bandwidth ", bandwidth_,
          " is over four times the distance between the bounds; choose a smaller one");
  const double reach = (kernel_ == Kernel::gaussian ? 9 : 1) * bandwidth_;
  const auto [values, weights] = data_->members(0, data_->size());
  std::vector<double> x(values.begin(), values.end()), w(weights.begin(), weights.end());
  for (const double direction : {-1, 1}) {
    double mirror = direction < 0 ? low : high;
    std::vector<double> image(values.begin(), values.end());
    for (double passed = 0; is_finite(mirror) && passed < reach; passed += width) {
      for (double& value : image) value = mirror + (mirror - value);
      x.insert(x.end(), image.begin(), image.end());
      w.insert(w.end(), weights.begin(), weights.end());
      mirror += direction * width;
    }
  }
  const double box = box_width(kernel_) * bandwidth_;
  w.empty() ? reflected_.emplace(x, box) : reflected_.emplace(tally(x, w), box);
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
  return description.add("data", Array(Points(data_->sorted().values)))
      .add("weights", Array(Points(data_->sorted().weights)));
}

}  // namespace mixwell
