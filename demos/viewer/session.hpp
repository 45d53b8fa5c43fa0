// The viewer without its window: events come in, and pictures and messages come out.
#pragma once

#include <optional>
#include <string>

#include "app/context.hpp"
#include "app/options.hpp"
#include "demos/viewer/actions.hpp"
#include "demos/viewer/document.hpp"
#include "demos/viewer/file_watch.hpp"
#include "demos/viewer/open_dialog.hpp"
#include "demos/viewer/picture_set.hpp"
#include "demos/viewer/pointer.hpp"
#include "demos/viewer/save_dialog.hpp"

namespace retrobump::viewer {

struct Notice {
  std::string text;
  bool is_error = false;  ///< It stays until it is dismissed or put right.
};

class Session {
 public:
  /// Throws an Error if the options are wrong or the scene cannot be read.
  Session(const app::Context& context, const app::ViewOptions& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // None of the following throws for bad input. They leave a notice, and the last good scene.

  /// `key` is spelt as in a Binding.
  void press_key(std::string_view key);
  void hold_key(std::string_view key);
  void act(Action action);
  /// Each is a built-in scene's name, or a mesh, map, scene file or trace.
  void open(const std::vector<std::string>& sources);
  /// Gives one of the document's maps another role, or takes it away.
  void move_map(MapRole from, std::optional<MapRole> to);
  /// Reloads what has been saved again. Returns whether anything happened.
  bool check_files();
  /// Answers the Open dialog, with a name that is listed or typed.
  void confirm_open(const std::string& choice);
  /// Answers the save dialog: with its name, or by agreeing to replace a file.
  void confirm_save();

  /// Lets this much time pass, and brings the pictures up to date with the state.
  void update(float seconds = 0);

  [[nodiscard]] WindowLayout layout() const { return {state, screen}; }
  [[nodiscard]] const Registry& registry() const { return context_.registry; }
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const PictureSet& pictures() const { return pictures_; }
  [[nodiscard]] bool is_watching_files() const {
    return !watch_.empty() || !refused_watch_.empty();
  }
  [[nodiscard]] bool has_dialog() const { return opening || saving; }
  /// The most that a picture in the picture area takes.
  [[nodiscard]] int passes() const { return passes_; }
  /// Why an action cannot be done now, or nothing.
  [[nodiscard]] std::string_view obstacle_to(Action action) const;

  State state;
  Screen screen;
  Pointer pointer;
  std::optional<OpenDialog> opening;
  std::optional<SaveDialog> saving;
  Notice notice;
  std::optional<std::string> for_clipboard;  ///< The window takes it away.
  bool is_over = false;

 private:
  template <class Change>
  bool attempt(const Change& change);
  void tell(std::string text, bool is_error = false);
  [[nodiscard]] std::string file_stem() const;
  void answer_dialog(std::string_view key);
  void begin_save(Action action);
  void copy_command();
  void dismiss();
  void draw();

  app::Context context_;
  Document document_;
  PictureSet pictures_;
  FileWatch watch_, refused_watch_;
  std::vector<std::string>
      refused_;  ///< What could not be opened. It is tried again if it is saved.
  std::filesystem::path last_folder_ = ".";  ///< Where the Open dialog starts.
  int passes_ = 0;
};

}  // namespace retrobump::viewer
