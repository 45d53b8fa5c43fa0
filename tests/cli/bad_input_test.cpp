#include <sys/resource.h>

#include <csignal>
#include <map>

#include "formats/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

/// While it lives, a write fails part of the way through a file.
class FullDisk {
 public:
  FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit small{64, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit usual_{};
  void (*handler_)(int);
};

std::map<fs::path, std::string> contents_of(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry] = read_file(entry);
  }
  return files;
}

}  // namespace

TEST_CASE("a full disk leaves every command's earlier output whole") {
  const Folder folder;
  const std::string picture = folder / "a.png";
  const std::string trace = folder / "a.trace";
  for (const Words& words : std::vector<Words>{
           {"render", "quad", "--model", "voodoo", "--size", "32x32", "-o", picture, "--trace",
            trace},
           {"render", "quad", "--model", "plain", "--size", "32x32", "--sweep", "2", "-o", picture},
           {"compare", "quad", "--model", "plain", "--size", "32x32", "-o", folder / "b.png"},
           {"replay", trace, "-o", folder / "c.png", "--depth", folder / "d.png"},
           {"diff", picture, folder / "c.png", "-o", folder / "e.png"},
           {"scene", "quad", "-o", folder / "a.toml"},
           {"conformance", "-o", folder / "kit"}}) {
    INFO(words[0]);
    REQUIRE(run(words).status == 0);
    const auto before = contents_of(folder / "");
    const Outcome outcome = [&] {
      const FullDisk full;
      return run(words);
    }();
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.log, "cannot write it"));
    CHECK((contents_of(folder / "") == before));
  }
}

TEST_CASE("an absurd scene option is refused in one line") {
  const Folder folder;
  for (const auto& each : std::vector<std::pair<Words, std::string>>{
           {{"--eye", "nan,0,0"}, "--eye nan is out of range"},
           {{"--eye", "1,2"}, "not three numbers"},
           {{"--eye", "0,0,0"}, "is at its target"},
           {{"--up", "0,0,0"}, "not a direction"},
           {{"--fov", "180"}, "--fov 180 is out of range"},
           {{"--near", "0"}, "--near 0 is out of range"},
           {{"--time", "inf"}, "--time inf is out of range"},
           {{"--ambient", "-1"}, "--ambient -1 is out of range"},
           {{"--faces", "5000001"}, "out of range"},
           {{"--move-light", "1,1,1", "--move-light", "1,1,1"}, "has 1 light"},
           {{"--base-map", "builtin:brick"}, "did you mean 'bricks'"}}) {
    Words words{"render", "sphere", "--model", "plain", "-o", folder / "out.png"};
    words.insert(words.end(), each.first.begin(), each.first.end());
    const Outcome outcome = run(words);
    INFO(outcome.log);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.log, each.second));
    CHECK(std::ranges::count(outcome.log, '\n') == 1);
  }
  CHECK(folder.file_count() == 0);
}

}  // namespace retrobump::test
