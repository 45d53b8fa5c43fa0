#include <fcntl.h>

#include <mutex>
#include <sstream>
#include <thread>

#include "app/commands/progress.hpp"
#include "app/commands/trace_output.hpp"
#include "formats/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/child.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

std::vector<std::string> small_render(const std::vector<std::string>& more) {
  std::vector<std::string> words{"render", "torus", "--faces", "100",
                                 "--size", "32x24", "--model", "voodoo"};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// Runs a command as `COMMAND >> file` would.
int run_appending_to(const std::string& file, const std::vector<std::string>& words) {
  return Child([&] {
           dup2(open(file.c_str(), O_WRONLY | O_APPEND), STDOUT_FILENO);
           return run(words).status;
         })
      .status();
}

/// Lets a test wait for what another thread shows.
class WatchedTerminal : public std::stringbuf {
 public:
  void wait_for(std::string_view text) {
    for (;; std::this_thread::yield()) {
      const std::scoped_lock lock(mutex_);
      if (contains(str(), text)) return;
    }
  }

 protected:
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    const std::scoped_lock lock(mutex_);
    return std::stringbuf::xsputn(text, count);
  }

 private:
  std::mutex mutex_;
};

}  // namespace

TEST_CASE("a sweep that is stopped leaves whole pictures, and nothing else") {
  const int signal_number = GENERATE(SIGINT, SIGTERM);
  const Folder folder;
  const Child child([&] {
    return run(small_render({"--sweep", "10000", "-o", folder / "a.png"})).status;
  });
  for (int wait = 0; wait < 60'000 && !fs::exists(folder / "a_0003.png"); ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  child.send(signal_number);
  CHECK(child.status() == 128 + signal_number);
  CHECK(folder.file_count() >= 4);
  for (const fs::path& path : fs::directory_iterator(folder / "")) {
    REQUIRE(path.filename().string().starts_with("a_"));
    CHECK(distinct_colours(read_picture(path)) > 10);
  }
}

TEST_CASE("two outputs are refused if they are one file, however it is spelt") {
  const Folder folder;
  const std::string trace = kVectors / "voodoo/frames/depth_z.trace";
  fs::create_directory_symlink(".", folder / "here");
  fs::create_symlink("x.png", folder / "link.png");
  for (const char* other : {"x.png", "./x.png", "here/x.png", "link.png"}) {
    CHECK(contains(run({"replay", trace, "-o", folder / "x.png", "--depth", folder / other}).log,
                   "are one file"));
  }
  CHECK(contains(run(small_render({"-o", folder / "x", "--trace", folder / "./x"})).log,
                 "are one file"));
  FileBatch files;
  files.add(folder / "x.png", "one");
  CHECK(contains(error_of([&] { files.add(folder / "link.png", "two"); }), "are one file"));
  CHECK(folder.file_count() <= 2);
  CHECK(run({"replay", trace, "-o", "/dev/null", "--depth", "/dev/null"}).status == 0);

  CHECK(run({"replay", trace, "-o", folder / "link.png"}).status == 0);
  CHECK(fs::is_symlink(folder / "link.png"));
  CHECK(fs::is_regular_file(folder / "x.png"));
}

TEST_CASE("standard output is added to, under any of its names") {
  const Folder folder;
  REQUIRE(run(small_render({"-o", folder / "a.png", "--trace", folder / "a.trace"})).status == 0);
  const std::string name = GENERATE("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1");
  const std::string log = folder.write("log", "earlier\n");
  CHECK(run_appending_to(log, small_render({"-o", "/dev/null", "--trace", name})) == 0);
  CHECK(run_appending_to(log, small_render({"-o", name})) == 0);
  const std::string all = "earlier\n" + read_file(folder / "a.trace") + read_file(folder / "a.png");
  CHECK((read_file(log) == all));

  CHECK(run_appending_to(log, small_render({"-o", name, "--json"})) == 2);
  CHECK(run_appending_to(log, small_render({"-o", name, "--trace", "-"})) == 2);
  CHECK(run_appending_to(log, small_render({"-o", name, "--sweep", "2"})) == 2);
  CHECK(run_appending_to(log, {"diff", folder / "a.png", folder / "a.png", "-o", name}) == 2);
  CHECK(run_appending_to(log, {"conformance", "-o", "-"}) == 2);
  CHECK((read_file(log) == all));
  CHECK(run({"scene", "torus", "-o", name}).out == run({"scene", "torus"}).out);
  CHECK(!fs::exists("-"));
}

// Each command also has a fault that only its work would find.
TEST_CASE("an output that cannot be written is refused before the work") {
  const Folder folder;
  const std::string junk = folder.write("junk.png", "junk");
  fs::create_directory(folder / "folder.png");
  for (const std::string& output : {folder / "absent/a.png", folder / "folder.png", junk + "/a.png",
                                    folder / (std::string(300, 'a') + ".png")}) {
    for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
             {"render", "torus", "--model", "blinn", "--trace", folder / "a.trace", "-o", output},
             {"compare", "torus", "--crop", "0,0,0,0", "-o", output},
             {"replay", junk, "-o", output},
             {"diff", junk, junk, "-o", output},
             {"convert", junk, output}}) {
      CHECK(contains(run(words).log, "cannot write it"));
    }
  }
  CHECK(contains(run({"debate", "--height-map", junk, "-o", junk + "/report"}).log,
                 "cannot write it"));
  CHECK(contains(run({"conformance", "-o", ""}).log, "name of a folder"));
  (void)folder.write("index.html", "mine");
  CHECK(contains(run({"debate", "--height-map", junk, "-o", folder / ""}).log, "would be lost"));
  CHECK(contains(run({"compare", "torus", "--size", "8192x8192", "-o", folder / "a.png"}).log,
                 "room for 4 pictures"));
}

TEST_CASE("no file is written that is too large to read again") {
  const Folder folder;
  CHECK(contains(
      error_of([&] { FileBatch().add(folder / "a.trace", std::string(kMaxFileBytes + 1, ' ')); }),
      "over 1 GiB"));
}

TEST_CASE("a whole number is decimal, whatever zeros lead it") {
  const std::string hundred = run({"scene", "torus", "--faces", "100"}).out;
  CHECK(contains(hundred, "faces = 100"));
  for (const char* spelling : {"0100", "+00100", "0x64"})
    CHECK(run({"scene", "torus", "--faces", spelling}).out == hundred);
  CHECK(contains(run({"stage", "pvr2/bump", "--sample", "09", "--seed", "08", "--json"}).out,
                 "\"row_count\": 9"));
}

TEST_CASE("the status line shows a slow command's progress, and makes way for what it prints") {
  WatchedTerminal screen;
  std::ostream terminal(&screen);
  std::istringstream in;
  const app::Context context{registry(), in, terminal, terminal, true};
  const auto slow = [&](const app::Context& inner) {
    screen.wait_for("working, ");
    commands::Progress progress(inner);
    progress.show(1, 4);
    screen.wait_for("[########## ");
    inner.out << "a result\n";
    return 1;
  };
  CHECK(commands::with_status_line(context, slow, {}) == 1);
  CHECK(contains(screen.str(), "] 1/4, "));
  CHECK(contains(screen.str(), " s\r\033[Ka result\n"));

  screen.str("");
  const auto quick = [](const app::Context& inner) {
    return (inner.log << 1 << '\n').bad() ? 1 : 0;
  };
  CHECK(commands::with_status_line(context, quick, std::chrono::hours(1)) == 0);
  CHECK(screen.str() == "1\n");
}

TEST_CASE("a trace whose textures cannot fit is refused before it is drawn") {
  const auto error_with = [](std::size_t mebibytes) {
    return error_of([&] { commands::check_trace_has_room("a.trace", mebibytes << 20); });
  };
  CHECK(error_with(455) == "no error");
  CHECK(contains(error_with(456), "a.trace: with 456 MiB of textures"));
}

}  // namespace retrobump::test
