#include "capi/turns.hpp"

#include <atomic>
#include <mutex>

#include "base/system.hpp"
#include "capi/renderer.hpp"

namespace retrobump::capi {
namespace {

/// A fork shuts it, and then waits for the calls that are inside.
class Gate {
 public:
  void enter() {
    const std::scoped_lock lock(entrance_);
    ++inside_;
  }
  void leave() {
    --inside_;
    inside_.notify_all();
  }
  void shut() {
    entrance_.lock();
    for (int calls = inside_; calls != 0; calls = inside_) inside_.wait(calls);
  }
  void open() { entrance_.unlock(); }

 private:
  std::mutex entrance_;
  std::atomic<int> inside_ = 0;
};

Gate gate;

[[gnu::constructor]] void watch_for_forks() {
  call_around_forks([] { gate.shut(); }, [] { gate.open(); });
}

}  // namespace

retrobump_status between_forks(retrobump_error* error, FunctionRef<void()> work) noexcept {
  gate.enter();
  const retrobump_status status = status_of(error, work);
  gate.leave();
  return status;
}

retrobump_status in_turn(retrobump_renderer* renderer, retrobump_error* error,
                         FunctionRef<void()> work) noexcept {
  return between_forks(error, [&] {
    require(renderer, "renderer");
    const std::scoped_lock lock(renderer->turn);
    work();
  });
}

const Registry& registry() {
  static const Registry kBuiltin = Registry::builtin();
  return kBuiltin;
}

}  // namespace retrobump::capi
