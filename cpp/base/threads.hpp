#pragma once

#include <cstddef>
#include <functional>

namespace mixwell {

inline constexpr int kMaxThreads = 1024;

int thread_count();
void set_thread_count(int count);

// Runs task(0) .. task(count - 1) in any order, and rethrows the exception of the lowest one that
// failed. Work is cut into tasks without regard to the thread count, which keeps results the same.
void parallel_for(size_t count, const std::function<void(size_t)>& task);

// Runs task(first, size) over [0, n) in pieces of `piece` items.
template <class Task>
void parallel_pieces(size_t n, size_t piece, Task task) {
  if (n <= piece) {
    if (n > 0) task(size_t{0}, n);
    return;
  }
  parallel_for((n + piece - 1) / piece,
               [&](size_t i) { task(i * piece, n - i * piece < piece ? n - i * piece : piece); });
}

// If `wanted`, keeps the work that this thread starts on this thread, for its lifetime.
class OneThread {
 public:
  explicit OneThread(bool wanted);
  ~OneThread();
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;

 private:
  bool outer_;
};

}  // namespace mixwell
