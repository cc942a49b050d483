#include "base/watch.hpp"

namespace mixwell {

Watch::Watch(Poll poll, void* context) : poll_(poll), context_(context) {
  *home_ = poll ? this : nullptr;
}

Watch::~Watch() { *home_ = outer_; }

Watch*& Watch::current() {
  thread_local Watch* watch = nullptr;
  return watch;
}

bool Watch::is_stopped() {
  if (stopped_ || home_ != &current()) return stopped_;
  const auto now = std::chrono::steady_clock::now();
  if (now < due_) return false;
  // The first checkpoint only starts the clock, so that short work never calls the host.
  const bool is_first = due_.time_since_epoch().count() == 0;
  due_ = now + kInterval;
  if (!is_first && poll_(context_, done) != 0) stopped_ = true;
  return stopped_;
}

void checkpoint() {
  if (Watch* watch = Watch::current(); watch && watch->is_stopped()) throw Interrupted{};
}

void report_done(size_t items) {
  if (Watch* watch = Watch::current()) watch->done += items;
}

}  // namespace mixwell
