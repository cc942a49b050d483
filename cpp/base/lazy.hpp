#pragma once

#include <atomic>
#include <memory>

namespace mixwell {

// A value made on first use. Racing threads may each make it and one copy wins: there is no lock
// for a fork to leave held.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  [[nodiscard]] T* peek() const { return value_.load(); }

  T& get(auto make) const {
    T* value = peek();
    if (value) return *value;
    std::unique_ptr<T> fresh(new T(make()));
    return value_.compare_exchange_strong(value, fresh.get()) ? *fresh.release() : *value;
  }

 private:
  mutable std::atomic<T*> value_{nullptr};
};

}  // namespace mixwell
