#include "base/arithmetic.hpp"

namespace mixwell {
namespace {

#if defined(__x86_64__)
constexpr std::uint64_t kStandardMode = 0x1f80, kStatusFlags = 0x3f;
std::uint64_t read_mode() { return __builtin_ia32_stmxcsr(); }
void write_mode(std::uint64_t mode) { __builtin_ia32_ldmxcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr std::uint64_t kStandardMode = 0, kStatusFlags = 0;
std::uint64_t read_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#error "mixwell supports x86-64 and aarch64"
#endif

bool is_standard(std::uint64_t mode) { return (mode & ~kStatusFlags) == kStandardMode; }

}  // namespace

StandardArithmetic::StandardArithmetic() : saved_(read_mode()) {
  if (!is_standard(saved_)) write_mode(kStandardMode);
}

StandardArithmetic::~StandardArithmetic() {
  if (!is_standard(saved_)) write_mode(saved_);
}

}  // namespace mixwell
