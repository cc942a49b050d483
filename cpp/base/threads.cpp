#include "base/threads.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <string_view>
#include <system_error>
#include <thread>

#include "base/arithmetic.hpp"
#include "base/error.hpp"
#include "base/watch.hpp"

namespace mixwell {
namespace {

int default_thread_count() {
  if (const char* variable = std::getenv("MIXWELL_NUM_THREADS"); variable && *variable) {
    const std::string_view text = variable;
    int count = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), count);
    require(parsed.ptr == text.data() + text.size() && count >= 1 && count <= kMaxThreads,
            "MIXWELL_NUM_THREADS must be a whole number from 1 to ", kMaxThreads, ", not '", text,
            "'");
    return count;
  }
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMaxThreads);
}

struct Job {
  const std::function<void(size_t)>& task;
  size_t count;
  Watch* watch = Watch::current();
  std::atomic<size_t> next{0};
  std::mutex mutex{};
  size_t first_failed = count;
  std::exception_ptr failure{};

  void work() {
    for (size_t i = next++; i < count; i = next++) {
      try {
        checkpoint();
        task(i);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        if (i < first_failed) first_failed = i, failure = std::current_exception();
      }
    }
  }
};

// Serves one job at a time. Never destroyed: joining threads at exit can deadlock the host.
class Pool {
 public:
  // Returns false, having done nothing, if another job holds the pool.
  bool run(Job& job, int helpers) {
    if (busy_.exchange(true)) return false;
    std::unique_lock lock(mutex_);
    grow(helpers);
    job_ = &job, openings_ = helpers;
    lock.unlock();
    wake_.notify_all();
    job.work();
    lock.lock();
    openings_ = 0;
    while (!idle_.wait_for(lock, Watch::kInterval, [&] { return working_ == 0; })) {
      lock.unlock();
      if (job.watch) job.watch->is_stopped();  // the workers see it at their next checkpoint
      lock.lock();
    }
    busy_ = false;
    return true;
  }

 private:
  void grow(int helpers) {
    try {
      for (; workers_ < helpers; ++workers_) std::thread([this] { serve(); }).detach();
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
  }

  [[noreturn]] void serve() {
    const StandardArithmetic arithmetic;
    std::unique_lock lock(mutex_);
    while (true) {
      wake_.wait(lock, [&] { return openings_ > 0; });
      --openings_, ++working_;
      lock.unlock();
      Watch::current() = job_->watch;
      job_->work();
      lock.lock();
      if (--working_ == 0) idle_.notify_one();
    }
  }

  std::atomic<bool> busy_{false};
  std::mutex mutex_;
  std::condition_variable wake_, idle_;
  Job* job_ = nullptr;
  int workers_ = 0, openings_ = 0, working_ = 0;
};

// A forked child has none of the workers and may hold their locks, so it starts a fresh pool.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the library is useless without it
Pool* pool = [] {
  pthread_atfork(nullptr, nullptr, [] { pool = new Pool; });
  return new Pool;
}();

std::atomic<int> chosen_threads{0};
thread_local bool alone = false;

}  // namespace

OneThread::OneThread(bool wanted) : outer_(alone) { alone |= wanted; }

OneThread::~OneThread() { alone = outer_; }

int thread_count() {
  if (chosen_threads == 0) chosen_threads = default_thread_count();
  return chosen_threads;
}

void set_thread_count(int count) { chosen_threads = count; }

void parallel_for(size_t count, const std::function<void(size_t)>& task) {
  Job job{task, count};
  const int threads = static_cast<int>(std::min(count, static_cast<size_t>(thread_count())));
  if (threads <= 1 || alone || !pool->run(job, threads - 1)) job.work();
  checkpoint();
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace mixwell
