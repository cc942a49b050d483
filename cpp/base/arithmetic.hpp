#pragma once

#include <cstdint>

namespace mixwell {

// Holds round-to-nearest with subnormals and no traps for its lifetime: a library built with
// fast-math switches the whole process to flush-to-zero when it loads.
class StandardArithmetic {
 public:
  StandardArithmetic();
  ~StandardArithmetic();
  StandardArithmetic(const StandardArithmetic&) = delete;
  StandardArithmetic& operator=(const StandardArithmetic&) = delete;

 private:
  std::uint64_t saved_;
};

}  // namespace mixwell
