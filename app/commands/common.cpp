#include "app/commands/common.hpp"

#include <nlohmann/json.hpp>

#include "base/names.hpp"

namespace retrobump::commands {

Json switches_of(const Settings& settings) {
  Json switches = Json::object();
  for (const std::string& change : settings.changes()) {
    const std::string name = change.substr(0, change.find('='));
    switches[name] = settings.value_of(name);
  }
  return switches;
}

Json described(const Settings& settings, const Json& more) {
  Json json{{"model", settings.model().name},
            {"recipe", settings.recipe_name()},
            {"switches", switches_of(settings)},
            {"caveat", settings.caveat()}};
  json.update(more);
  return json;
}

std::optional<PixelLayout> layout_named(const std::string& name) {
  constexpr std::array kLayouts{kRgb565, kXrgb1555, kArgb1555, kXrgb8888, kArgb8888};
  if (name.empty()) return std::nullopt;
  return kLayouts[index_of_name("pixel format", name, {"565", "555", "1555", "888", "8888"})];
}

void print_json(const Context& context, const Json& json) {
  context.out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace retrobump::commands
