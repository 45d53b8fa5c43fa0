#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/float_mode.hpp"
#include "base/function_ref.hpp"

namespace retrobump {

inline constexpr int kMaxThreads = 256;

/// How many cores this process may use, going by its affinity and its control group's quota.
int available_cores();

/// Runs loops on a fixed set of threads, of which the caller's is one. In the child of a fork,
/// which has none of the others, it starts them again. On WebAssembly there is only the caller's.
class ThreadPool {
 public:
  /// `thread` is below size(), and no two calls with the same one overlap.
  using Task = FunctionRef<void(std::size_t item, int thread)>;

  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int size() const { return static_cast<int>(workers_.size()) + 1; }

  /// Calls `task` once for each item below `count`, and rethrows the exception of the lowest item
  /// that threw one.
  void for_each(std::size_t count, FloatMode mode, Task task);

 private:
  /// A number whose changes threads can wait for. libstdc++ 12's atomic::wait can miss one on
  /// systems without a futex, such as Windows.
  class Counter {
   public:
    [[nodiscard]] int value() const { return value_; }
    void add(int amount);
    /// Returns the new value.
    int wait_for_change(int old);

   private:
    std::atomic<int> value_ = 0;
    alignas(64) std::mutex mutex_;
    std::condition_variable changed_;
  };

  void serve(int thread);
  void take_items(int thread);
  void start(int threads);
  void stop();
  /// Returns whether they were another process's.
  bool forget_inherited_workers();

  const Task* task_ = nullptr;  ///< Null tells the workers to end.
  std::size_t count_ = 0;
  FloatMode mode_ = FloatMode::ieee;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::size_t failed_item_ = 0;
  alignas(64) std::atomic<std::size_t> next_item_ = 0;
  Counter loops_started_, busy_workers_;
  std::vector<std::thread> workers_;
  int process_ = 0;  ///< The one that the workers run in.
};

}  // namespace retrobump
