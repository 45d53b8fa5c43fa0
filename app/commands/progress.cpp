#include "app/commands/progress.hpp"
#include "base/system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <streambuf>
#include <thread>

namespace retrobump::commands {
namespace {

/// The last line of a terminal, which a thread of its own keeps up to date.
class StatusLine {
 public:
  StatusLine(std::ostream& terminal, std::chrono::milliseconds patience)
      : terminal_(terminal.rdbuf()) {
    with_signals_held([&] {
      painter_ = std::jthread([=, this](const std::stop_token& stop) { paint(stop, patience); });
    });
  }
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() {
    painter_ = {};
    show("");
  }

  /// Writes to a stream that may lead to the same terminal, and returns whether it could.
  bool print(std::ostream& stream, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    show("");
    if (!text.empty()) is_line_open_ = !text.ends_with('\n');
    return (stream << text << std::flush).good();
  }

  Steps steps;

 private:
  void paint(const std::stop_token& stop, std::chrono::milliseconds patience) {
    using namespace std::chrono;
    const auto start = steady_clock::now();
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex_);
    for (auto wait = patience;
         !stopped.wait_for(lock, stop, wait, [&] { return stop.stop_requested(); });
         wait = milliseconds(200)) {
      if (is_line_open_) continue;
      show(fmt::format("{} {} s", bar(),
                       duration_cast<seconds>(steady_clock::now() - start).count()));
    }
  }

  [[nodiscard]] std::string bar() const {
    constexpr std::size_t kWidth = 40;
    const std::size_t total = steps.total;
    const std::size_t done = std::min<std::size_t>(steps.done, total);
    if (total < 2) return "working,";
    return fmt::format("[{:<{}}] {}/{},", std::string(kWidth * done / total, '#'), kWidth, done,
                       total);
  }

  void show(const std::string& text) {
    if (text == shown_) return;
    std::ostream(terminal_) << "\r\033[K" + text << std::flush;
    shown_ = text;
  }

  std::streambuf* terminal_;
  std::mutex mutex_;
  std::string shown_;
  bool is_line_open_ = false;
  std::jthread painter_;
};

class PastStatusLine : public std::streambuf {
 public:
  PastStatusLine(StatusLine& line, std::ostream& target) : line_(&line), target_(&target) {}

 protected:
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    return line_->print(*target_, {text, text + count}) ? count : 0;
  }
  int_type overflow(int_type c) override {
    const char letter = traits_type::to_char_type(c);
    return xsputn(&letter, 1) == 1 ? c : traits_type::eof();
  }

 private:
  StatusLine* line_;
  std::ostream* target_;
};

}  // namespace

int with_status_line(const Context& context, FunctionRef<int(const Context&)> command,
                     std::chrono::milliseconds patience) {
  if (!context.log_is_terminal) return command(context);
  StatusLine line(context.log, patience);
  PastStatusLine results(line, context.out);
  PastStatusLine notes(line, context.log);
  std::ostream out(&results);
  std::ostream log(&notes);
  return command(
      {context.registry, context.in, out, log, true, context.program, context.words, &line.steps});
}

}  // namespace retrobump::commands
