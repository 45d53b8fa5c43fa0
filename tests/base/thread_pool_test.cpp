#include "base/thread_pool.hpp"
#include "raster/error.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {

TEST_CASE("the thread pool rethrows the lowest item's exception, though it comes last") {
  ThreadPool pool(2);
  std::atomic<bool> has_thrown = false;
  std::string message;
  try {
    pool.for_each(2, FloatMode::ieee, [&](std::size_t item, int /*thread*/) {
      if (item == 0) {
        has_thrown.wait(false);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
      }
      has_thrown = true;
      has_thrown.notify_all();
      throw Error(std::to_string(item));
    });
  } catch (const Error& error) {
    message = error.what();
  }
  CHECK(message == "0");
}

}  // namespace retrobump::test
