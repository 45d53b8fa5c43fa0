// toml++ would sort the keys and print 0.1F as 0.10000000149011612, so it only quotes our text.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "raster/error.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/file/scene_keys.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;
using scene_keys::Names;
using scene_keys::OneOrEach;
using scene_keys::PathOf;

std::string text_of(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  try {
    if (toml::parse("text = " + quoted.str())["text"] == text) return quoted.str();
  } catch (const toml::parse_error&) {  // NOLINT(bugprone-empty-catch): reported below
  }
  throw Error(
      fmt::format("{}: a scene file cannot hold a name that is not UTF-8; rename it", text));
}

std::string key_of(const std::string& name) {
  const bool is_bare = !name.empty() && std::ranges::all_of(name, [](char c) {
    return is_ascii_letter_or_digit(c) || c == '-' || c == '_';
  });
  return is_bare ? name : text_of(name);
}

std::string text_of(bool truth) { return truth ? "true" : "false"; }
std::string text_of(int number) { return std::to_string(number); }
std::string text_of(Size size) { return text_of(spell(size)); }

/// TOML is read as doubles. A float's shortest digits, rounded twice, can give its neighbour.
std::string text_of(float number) {
  const std::string shortest = fmt::format("{}", number);
  if (shortest == "-0") return "-0.0";  // as an integer it would lose its sign
  const double read = parse_number<double>(shortest).value_or(0);
  return static_cast<float>(read) == number ? shortest : fmt::format("{}", double{number});
}

template <int Count, class Number>
std::string text_of(glm::vec<Count, Number> numbers) {
  std::string text;
  for (int i = 0; i < Count; ++i) text.append(i == 0 ? "[" : ", ").append(text_of(numbers[i]));
  return text + "]";
}

class TableWriter {
 public:
  static constexpr std::string_view kUnstatedRawOrder = "heights";

  explicit TableWriter(const fs::path& folder)
      : folder_(fs::weakly_canonical(fs::absolute(folder / "."))) {}

  void heading(const std::string& name) { text += fmt::format("\n[{}]\n", name); }

  void table(const std::string& name, auto& value) {
    heading(name);
    scene_keys::list(*this, value);
  }

  template <class Value>
  void operator()(std::string_view key, const Value& value,
                  Range /*range*/ = {}) requires requires {
    text_of(value);
  }
  { text += fmt::format("{} = {}\n", key, text_of(value)); }
  template <int Count, class Number>
  void operator()(std::string_view key, const glm::vec<Count, Number>& value, OneOrEach /*range*/) {
    value == glm::vec<Count, Number>(value[0]) ? (*this)(key, value[0]) : (*this)(key, value);
  }
  template <class Value>
  void operator()(std::string_view key, const std::optional<Value>& value, const auto&... rule) {
    if (value) (*this)(key, *value, rule...);
  }
  template <class Enum>
  requires std::is_enum_v<Enum>
  void operator()(std::string_view key, Enum value, const Names& names) {
    (*this)(key, std::string(names[static_cast<std::size_t>(value)]));
  }
  void operator()(std::string_view key, const std::string& value) {
    if (!value.empty()) (*this)(key, value, Range());
  }
  void operator()(std::string_view key, const MapWords& words) {
    if (const auto word = words.find(std::string(key)); word != words.end())
      (*this)(key, word->second);
  }
  void operator()(std::string_view key, const std::string& path, PathOf /*kind*/) {
    (*this)(key, path.empty() || path.starts_with(kBuiltinMapPrefix) ? path : relative(path));
  }

  static bool is_relevant(bool is_used) { return is_used; }
  static bool has(std::string_view /*key*/) { return false; }
  static void exclusive(std::string_view /*key*/, std::string_view /*other*/) {}
  static void one_of(std::string_view /*key*/, std::string_view /*other*/) {}

  std::string text;

 private:
  /// A link keeps its own name, since a mesh's maps are looked for beside that.
  [[nodiscard]] std::string relative(const fs::path& path) const {
    const fs::path folder = fs::weakly_canonical(fs::absolute(path).parent_path());
    return (folder / path.filename()).lexically_proximate(folder_).generic_string();
  }

  fs::path folder_;
};

}  // namespace

std::string scene_file_text(SceneDescription scene, const fs::path& folder) {
  TableWriter key(folder);
  key.text = "# A retrobump scene. docs/scenes.md lists the keys.\n";
  key("version", kSceneFileVersion);
  key("model", scene.model.name);
  key("recipe", scene.model.recipe);
  scene_keys::list(key, scene);
  if (!scene.model.switches.empty()) key.heading("switches");
  for (const std::string& assignment : scene.model.switches) {
    const std::size_t equals = assignment.find('=');
    key(key_of(assignment.substr(0, equals)), assignment.substr(equals + 1));
  }
  if (!scene.model.suited.empty()) key.heading("recipes");
  for (const auto& [model, recipe] : scene.model.suited) key(key_of(model), recipe);
  if (scene.maps != MapSources()) key.table("maps", scene.maps);
  key.table("camera", scene.camera);
  for (LightDescription& light : scene.lights) key.table("[light]", light);
  for (MaterialDescription& material : scene.materials) {
    key.table("material." + key_of(material.name), material);
  }
  for (ObjectDescription& object : scene.objects) key.table("[object]", object);
  return key.text;
}

}  // namespace retrobump
