// The manual's commands run, and print what it shows. Its links lead somewhere.
#include <iterator>
#include <sstream>

#include "formats/files.hpp"
#include "players/embedded.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// Compilers spell these in their own ways, where a program's listing names a function.
std::string without_template_arguments(std::string text) {
  for (auto end = text.find(">("); end != std::string::npos; end = text.find(">(", end + 1)) {
    const std::size_t start = text.find('<', text.rfind('\n', end) + 1);
    if (start > end) continue;
    text.erase(start, end + 1 - start);
    end = start;
  }
  return text;
}

std::vector<fs::path> pages() {
  std::vector<fs::path> found{kSourceFolder / "README.md"};
  for (const fs::path& path : fs::recursive_directory_iterator(kSourceFolder / "docs")) {
    if (path.extension() == ".md") found.push_back(path);
  }
  return found;
}

/// Puts the files that the pages name into the current folder.
void provide_inputs() {
  fs::copy(kSourceFolder / "demos", "demos");
  fs::copy(kSourceFolder / "demos/pyramid.obj", "mesh.obj");
  fs::copy(kSourceFolder / "tests/cases/hill.png", "bumps.png");
  fs::copy("bumps.png", "bricks.png");
}

/// Returns how many commands ran. In a console block, the other lines are their output.
int run_commands_of(const fs::path& page) {
  std::istringstream lines(read_file(page));
  std::string block;
  Outcome last{};
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    INFO(page << ": " << line);
    if (line.starts_with("```")) {
      block = block.empty() ? line : "";
    } else if (!block.empty() && (line.starts_with("./run ") || line.starts_with("$ ./run "))) {
      std::istringstream text(line.substr(0, line.find(" #")).substr(line.find("run ") + 4));
      const std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
      // These build, or open a window; CI and the window's own test run them.
      if (contains(" test bench-peer package view ", ' ' + words[0] + ' ')) continue;
      if (words[0] == "player" && !players::has_guests()) continue;
      last = run(words);
      INFO(last.log);
      CHECK(last.status <= (block == "```console" ? 1 : 0));
      ++count;
    } else if (block == "```console" && line != "...") {
      INFO("is not in\n" << last.out << last.log);
      CHECK(contains(without_template_arguments(last.out + last.log),
                     without_template_arguments(line)));
    }
  }
  return count;
}

}  // namespace

TEST_CASE("the commands in the manual do what it says") {
  const fs::path before = fs::current_path();
  int count = 0;
  for (const fs::path& page : pages()) {
    const Folder folder;
    fs::current_path(folder / "");
    provide_inputs();
    count += run_commands_of(page);
    fs::current_path(before);
  }
  CHECK(count >= 20);
}

TEST_CASE("the manual's links name files that exist") {
  int count = 0;
  for (const fs::path& page : pages()) {
    const std::string text = read_file(page);
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 2)) {
      const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      const bool is_lambda = text[at - 1] == '[';
      if (is_lambda || contains(target, "://")) continue;
      INFO(page << " links to " << target);
      CHECK(fs::exists(page.parent_path() / target));
      ++count;
    }
  }
  CHECK(count >= 40);
}

}  // namespace retrobump::test
