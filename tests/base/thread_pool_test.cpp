#include "base/thread_pool.hpp"
#include "raster/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {

TEST_CASE("the thread pool runs each item once and passes failures on") {
  ThreadPool pool(3);
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<std::atomic<int>> runs(count);
    pool.for_each(count, FloatMode::ieee, [&](std::size_t item, int /*thread*/) { ++runs[item]; });
    REQUIRE(std::ranges::all_of(runs, [](const auto& each) { return each == 1; }));
  }
  CHECK(error_of([&] {
          pool.for_each(50, FloatMode::ieee, [](std::size_t item, int /*thread*/) {
            if (item == 20) throw Error("twenty");
          });
        }) == "twenty");
}

TEST_CASE("the thread pool rethrows the lowest item's exception, though it comes last") {
  ThreadPool pool(2);
  std::atomic<bool> has_thrown = false;
  const std::string message = error_of([&] {
    pool.for_each(2, FloatMode::ieee, [&](std::size_t item, int /*thread*/) {
      if (item == 0) {
        has_thrown.wait(false);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
      }
      has_thrown = true;
      has_thrown.notify_all();
      throw Error(std::to_string(item));
    });
  });
  CHECK(message == "0");
}

}  // namespace retrobump::test
