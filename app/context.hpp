// What a running program has about it, and how it speaks to its user.
#pragma once

#include <atomic>
#include <istream>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "hwmodels/registry.hpp"

namespace retrobump::app {

/// How far a command has got, for another thread to show.
struct Steps {
  std::atomic<std::size_t> done = 0, total = 0;
};

struct Context {
  const Registry& registry;
  std::istream& in;
  std::ostream& out;  ///< Results.
  std::ostream& log;  ///< Notes and progress.
  bool log_is_terminal = false;
  std::string_view program = "retrobump";  ///< The command line's program, as it was started.
  std::span<const char* const> words;      ///< What followed that.
  Steps* steps = nullptr;                  ///< Null if nobody is watching.
};

/// Returns the exit status of `work`. If it throws, the log gets one line and the status is 2.
int exit_status_of(const Context& context, FunctionRef<int()> work);

/// A message may hold a user's text, which must neither break its line nor steer the terminal.
std::string one_line(std::string_view message);
void print_notes(const Context& context, const Notes& notes);
void note_skipped_triangles(const Frame& frame, Notes& notes);
/// What a recording rests on, and the reads in it that the model answers differently.
void note_playing(const Played& played, Notes& notes);

}  // namespace retrobump::app
