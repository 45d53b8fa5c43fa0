#pragma once

#include <wordexp.h>

#include <sstream>

#include "demos/viewer/session.hpp"
#include "formats/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {

using viewer::Arrangement;
using viewer::Button;

/// A session with small pictures, and a visitor's hands.
struct Visit {
  explicit Visit(const std::string& source = "sphere", const Registry& models = registry())
      : session({models, in, out, log, false}, {.scene = {.source = source, .size = "160x120"}}) {
    session.update();
  }

  void keys(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) session.press_key(name);
    session.update();
  }

  /// Between places on the picture, as motion.hpp counts them.
  void drag(Button button, glm::vec2 from, glm::vec2 to) {
    const viewer::WindowLayout layout = session.layout();
    session.pointer.press(button, layout.panes[0].point_at(from), state, layout);
    session.pointer.move(layout.panes[0].point_at(to), state, layout);
    session.pointer.release(button, state);
    session.update();
  }

  void drop(const std::vector<std::string>& files) {
    session.open(files);
    session.update();
  }

  /// Gives the file a later time, however coarse the clock, and waits for the viewer to notice.
  void save_again(const std::string& path, std::string_view bytes) {
    const auto time = fs::last_write_time(path);
    write_file(path, bytes);
    fs::last_write_time(path, time + std::chrono::seconds(2));
    CHECK(!session.check_files());  // it may still be being written
    CHECK(session.check_files());
    CHECK(!session.check_files());
    session.update();
  }

  std::string save(std::string_view key, const std::string& name) {
    keys({key});
    REQUIRE(session.saving);
    session.saving->name = folder / name;
    keys({"Return"});
    return folder / name;
  }

  /// The file that the copied command writes, once a shell has read it.
  std::string remade() {
    keys({"Ctrl+C"});
    wordexp_t words{};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread uses the environment
    REQUIRE(wordexp(session.for_clipboard.value_or("").c_str(), &words, WRDE_NOCMD) == 0);
    std::vector<std::string> arguments(words.we_wordv + 1, words.we_wordv + words.we_wordc);
    wordfree(&words);
    arguments.back() = folder / "remade.png";
    const Outcome outcome = run(arguments);
    INFO(out.str() << outcome.log);
    REQUIRE(outcome.status == 0);
    return arguments.back();
  }

  const viewer::Picture& picture() const { return session.pictures().picture(state.chosen); }

  Folder folder;
  std::istringstream in;
  std::ostringstream out, log;
  viewer::Session session;
  viewer::State& state = session.state;
};

}  // namespace retrobump::test
