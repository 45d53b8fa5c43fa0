// What differs between operating systems, but for threads. system_posix.cpp serves Linux and
// WebAssembly, and system_windows.cpp Windows. Text is UTF-8 everywhere, also in a path's string().
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "base/function_ref.hpp"

namespace retrobump {

// The process.

/// For main(). Makes the standard streams pass bytes unchanged, and returns the command line.
std::vector<const char*> start_program(int argc, char** argv);

/// Hands this process over to the program `name` in the same folder. Returns only if it cannot.
std::error_code become_neighbour(const std::string& name, std::vector<const char*> words);

int process_id();
/// `after` runs in both the parent and the child.
void call_around_forks(void (*before)(), void (*after)());

/// Runs `work` while the signals that end a program, such as Ctrl-C's, wait for this thread. A
/// thread that `work` starts never takes them, so they are left to the program's own.
void with_signals_held(FunctionRef<void()> work);

/// Runs `work` with the C library reading a decimal point, whatever locale the program has set.
void with_plain_locale(FunctionRef<void()> work);

// Files. What fails sets errno.

enum Descriptor : int { kStandardInput, kStandardOutput, kStandardError };
bool is_terminal(Descriptor descriptor);

enum class Opening {
  read,
  write,
  create,  ///< Fails if the file is there.
};
/// A descriptor for the file's bytes, or -1.
int open_descriptor(const std::filesystem::path& path, Opening opening);
bool may_write(const std::filesystem::path& path);

/// Where an output's name leads: through its links, even to a file that is not there yet, but not
/// past a descriptor. "-" is standard output. The next three take such places.
std::filesystem::path place_of(const std::filesystem::path& output);
/// The number in a name such as /dev/fd/1. Opening that name would empty a log that the shell is
/// appending to.
std::optional<int> descriptor_at(const std::filesystem::path& place);
bool is_device_or_pipe(const std::filesystem::path& place);
/// Whether writing both would lose one. The null device takes any number of outputs.
bool collide(const std::filesystem::path& place, const std::filesystem::path& other);

}  // namespace retrobump
