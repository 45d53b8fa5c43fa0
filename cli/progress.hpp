#pragma once

#include <string>

#include "cli/commands.hpp"

namespace retrobump::cli {

/// A bar on the terminal, if the notes go to one, that removes itself.
class Progress {
 public:
  explicit Progress(const Context& context) : context_(&context) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (is_shown_) context_->log << "\r\033[K" << std::flush;
  }

  void show(std::size_t done, std::size_t steps) {
    constexpr std::size_t kWidth = 40;
    if (!context_->log_is_terminal || steps < 2) return;
    is_shown_ = true;
    const std::size_t filled = kWidth * done / steps;
    context_->log << "\r[" << std::string(filled, '#') << std::string(kWidth - filled, ' ') << "] "
                  << done << '/' << steps << std::flush;
  }

 private:
  const Context* context_;
  bool is_shown_ = false;
};

}  // namespace retrobump::cli
