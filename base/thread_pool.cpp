#include "base/thread_pool.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <string>
#include <utility>

#ifdef __linux__
#include <sched.h>
#endif

#include "base/cpu_quota.hpp"
#include "base/system.hpp"
#include "raster/error.hpp"

namespace retrobump {
namespace {

#ifdef __EMSCRIPTEN__
constexpr bool kHasThreads = false;  // a page that is opened from a file cannot share memory
#else
constexpr bool kHasThreads = true;
#endif

}  // namespace

void ThreadPool::Counter::add(int amount) {
  value_ += amount;
  // A thread that has just seen the old value is asleep by the time that this gets the lock.
  const std::scoped_lock lock(mutex_);
  changed_.notify_all();
}

/// Waking a sleeping thread takes as long as a tenth of a small frame, and a frame has several
/// loops, so it polls for a moment first.
int ThreadPool::Counter::wait_for_change(int old) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::microseconds(200);
  while (value_ == old && Clock::now() < deadline) std::this_thread::yield();
  if (value_ == old) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return value_ != old; });
  }
  return value_;
}

int available_cores() {
  static const int kQuota = cpu_quota(kMaxThreads);
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return std::min(CPU_COUNT(&allowed), kQuota);
  }
#endif
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kQuota);
}

ThreadPool::ThreadPool(int threads) {
  if (threads < 1 || threads > kMaxThreads) {
    throw Error("cannot use " + std::to_string(threads) + " threads; choose 1 to " +
                std::to_string(kMaxThreads));
  }
  start(kHasThreads ? threads : 1);
}

void ThreadPool::start(int threads) {
  process_ = process_id();
  try {
    with_signals_held([&] {
      for (int thread = 1; thread < threads; ++thread) {
        workers_.emplace_back([this, thread] { serve(thread); });
      }
    });
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  forget_inherited_workers();
  task_ = nullptr;
  loops_started_.add(1);
  for (std::thread& worker : workers_) worker.join();
  workers_.clear();
}

bool ThreadPool::forget_inherited_workers() {
  if (workers_.empty() || process_ == process_id()) return false;
  // Their handles name nothing here, so they can be neither joined nor detached.
  for (std::thread& worker : workers_) std::construct_at(&worker);
  // They may have held the counters' locks, too.
  for (Counter* counter : {&loops_started_, &busy_workers_}) std::construct_at(counter);
  workers_.clear();
  return true;
}

void ThreadPool::for_each(std::size_t count, FloatMode mode, Task task) {
  if (const int threads = size(); forget_inherited_workers()) start(threads);
  task_ = &task;
  count_ = count;
  mode_ = mode;
  next_item_ = 0;
  if (count > 1 && !workers_.empty()) {
    busy_workers_.add(size() - 1);
    loops_started_.add(1);
  }
  take_items(0);
  for (int busy = busy_workers_.value(); busy != 0;) busy = busy_workers_.wait_for_change(busy);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(int thread) {
  for (int served = 0;;) {
    served = loops_started_.wait_for_change(served);
    if (task_ == nullptr) return;
    take_items(thread);
    busy_workers_.add(-1);
  }
}

void ThreadPool::take_items(int thread) {
  const std::size_t threads = size();
  std::size_t item = 0;
  try {
    with_float_mode(mode_, [&] {
      // Each claim waits for the thread's stores to finish, so it takes several items while there
      // are plenty.
      for (std::size_t end = 0; end < count_;) {
        const std::size_t share =
            threads == 1 ? count_ : std::clamp<std::size_t>((count_ - end) / (16 * threads), 1, 8);
        item = next_item_.fetch_add(share);
        for (end = std::min(item + share, count_); item < end; ++item) (*task_)(item, thread);
      }
    });
  } catch (...) {
    const std::scoped_lock lock(failure_mutex_);
    if (failure_ && failed_item_ < item) return;
    failure_ = std::current_exception();
    failed_item_ = item;
  }
}

}  // namespace retrobump
