// Checks on the name of a file that is to be written. Commands make them before their work.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace retrobump::app {

/// Refuses to write over a file that the command reads.
void check_not_an_input(const std::string& output, std::span<const std::filesystem::path> inputs);
/// Also refuses a file that cannot be written. An empty name, which asks for no file, passes.
void check_output(const std::string& output, std::span<const std::filesystem::path> inputs);
/// Also refuses a name that is not a PNG's, and a terminal.
void check_png_output(const std::string& output, const std::vector<std::filesystem::path>& inputs);

/// Refuses standard output, for a command that is going to print its results there.
void check_apart_from_results(const std::string& output);

}  // namespace retrobump::app
