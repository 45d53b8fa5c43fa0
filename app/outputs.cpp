#include "app/outputs.hpp"

#include <fmt/core.h>

#include "base/system.hpp"
#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump::app {

namespace fs = std::filesystem;

void check_not_an_input(const std::string& output, std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs) {
    if (std::error_code absent; fs::equivalent(output, input, absent)) {
      throw Error(output + ": that file is also an input; choose another name for the output");
    }
  }
}

void check_output(const std::string& output, std::span<const fs::path> inputs) {
  if (output.empty()) return;
  check_not_an_input(output, inputs);
  check_writable(output);
}

void check_png_output(const std::string& output, const std::vector<fs::path>& inputs) {
  const std::string extension = extension_of(output);
  if (!extension.empty() && extension != ".png") {
    throw Error(fmt::format("{}: pictures are written as PNG; end the name with .png", output));
  }
  if (is_standard_output(output) && is_terminal(kStandardOutput))
    throw Error(output + ": a terminal cannot show a PNG; send it to a file or a pipe");
  check_output(output, inputs);
}

void check_apart_from_results(const std::string& output) {
  if (is_standard_output(output))
    throw Error(output + ": the results are printed there too; name a file");
}

}  // namespace retrobump::app
