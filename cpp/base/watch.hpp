// Lets the host see the progress of long work, and stop it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>

namespace mixwell {

// Not an Error, so that nothing that recovers from a failed fit swallows it.
struct Interrupted : std::exception {};

// Watches the work that this thread starts during its lifetime. Only this thread calls the host.
class Watch {
 public:
  using Poll = int (*)(void* context, size_t done);
  static constexpr std::chrono::milliseconds kInterval{100};

  Watch(Poll poll, void* context);
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  // The watch over this thread's work, or null. A worker takes on that of the job that it serves.
  static Watch*& current();

  // Asks the host, if this is its thread and it is time to.
  bool is_stopped();

  std::atomic<size_t> done{0};

 private:
  Poll poll_;
  void* context_;
  Watch** const home_ = &current();
  Watch* const outer_ = *home_;
  std::chrono::steady_clock::time_point due_;
  std::atomic<bool> stopped_{false};
};

// Throws Interrupted if the host wants the work stopped. It costs one reading of the clock.
void checkpoint();

// Counts finished items, such as the records of a batch, for the host's progress bar.
void report_done(size_t items);

}  // namespace mixwell
