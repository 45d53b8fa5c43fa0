#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/commands/sweep.hpp"
#include "base/names.hpp"
#include "formats/typeface.hpp"
#include "lab/compare/picture_error.hpp"
#include "lab/compare/sheet.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

constexpr std::size_t kMostSheetPixels = std::size_t{1} << 28;

/// The converted maps of all models together take about 100 bytes for each of a scene's texels.
constexpr std::size_t kMostTexelsAtOnce = std::size_t{1} << 23;

struct Entry {
  Settings settings;
  std::unique_ptr<Renderer> renderer;  ///< Null before and after its turn, if the maps are large.
  lab::PictureError error;
  Cost cost;
  Notes omissions;
  std::optional<std::string> label;  ///< The user's own, or made for the first frame.
};

std::size_t largest_map_pair(const Scene& scene) {
  std::size_t texels = 0;
  for (const Material& material : scene.materials)
    texels = std::max(texels, material.base->size.area() + material.relief.size().area());
  return texels;
}

std::vector<Entry> entries_of(const Registry& registry, const CompareOptions& options,
                              const ModelChoice& defaults) {
  std::vector<std::string> labels = options.models;
  if (labels.empty()) {
    for (const Model& model : registry.models) labels.emplace_back(model.name);
  }
  std::vector<Entry> entries;
  for (const Settings& settings :
       settings_of_each(registry, labels, options.recipe, options.switches, defaults))
    entries.push_back({settings});
  if (options.labels.size() > entries.size()) {
    throw Error(
        fmt::format("there are {} labels for {} model(s); give --label once for each at most",
                    options.labels.size(), entries.size()));
  }
  for (std::size_t index = 0; const std::string& label : options.labels) {
    if (!Typeface::can_set(label)) {
      throw Error(
          fmt::format("--label '{}' has a character that the typeface lacks; keep to one line of "
                      "Latin, Greek or Cyrillic, in UTF-8",
                      label));
    }
    Entry& entry = entries[index++];
    entry.label = entry.settings.with_caveat(label);
  }
  return entries;
}

std::optional<Rect> part_of(Size size, std::string_view option, const std::string& text) {
  if (text.empty()) return std::nullopt;
  const auto numbers = parse_numbers<int, 4>(text, ',');
  const auto [x, y, width, height] = numbers.value_or(std::array<int, 4>());
  if (std::min(x, y) < 0 || std::min(width, height) < 1 || width > size.width - x ||
      height > size.height - y) {
    throw Error(fmt::format("{} '{}' is not a part of the {}x{} frame; write X,Y,WIDTH,HEIGHT",
                            option, text, size.width, size.height));
  }
  return Rect{x, y, x + width, y + height};
}

class SheetMaker {
 public:
  SheetMaker(const Registry& registry, const CompareOptions& options, const Scene& scene, Size size,
             std::vector<Entry>& entries)
      : options_(&options),
        scene_(&scene),
        entries_(&entries),
        size_(size),
        crop_(part_of(size, "--crop", options.crop)),
        inset_(part_of(size, "--inset", options.inset)),
        background_(background_of(options.picture)),
        rasterizer_(raster_options_of(options.draw)),
        frame_{.wants_depth = background_.has_value()},
        yardstick_{Settings(registry.find("blinn"))},
        // A sweep would otherwise convert every map again for each picture.
        takes_turns_(options.picture.frames() == 0 && largest_map_pair(scene) > kMostTexelsAtOnce) {
    if (inset_ && lab::inset_zoom(size, *inset_) < 2) {
      throw Error(
          fmt::format("--inset '{}' is too large to magnify in a corner; keep it to a fifth of the "
                      "frame's width and height",
                      options.inset));
    }
    check_room(count_panels());
    if (takes_turns_) return;
    // The slowest to prepare come last, so start there.
    rasterizer_.pool().for_each(
        entries.size() + 1, FloatMode::ieee, [&](std::size_t i, int /*thread*/) {
          Entry& entry = i < entries.size() ? entries[entries.size() - 1 - i] : yardstick_;
          entry.renderer = entry.settings.prepare(scene);
        });
    check_room(count_panels());
  }

  Image<Argb> draw(const View& view) {
    const Image<Argb> truth = picture(renderer_of(yardstick_), {view, size_});
    const bool has_groups = options_->passes || options_->error;
    std::vector<std::vector<lab::Panel>> groups(1);
    std::size_t panels = 0;
    const auto add = [&](std::string label, Image<Argb> image) {
      check_room(++panels);
      groups.back().push_back({std::move(label), with_detail(std::move(image))});
    };
    for (Entry& entry : *entries_) {
      if (has_groups) groups.emplace_back();
      const Image<Argb> whole = picture(renderer_of(entry), {view, size_});
      entry.cost = entry.renderer->cost;
      entry.omissions = entry.renderer->omissions;
      if (!is_measured_) entry.error = lab::error_between(whole, truth);
      if (!entry.label) entry.label = entry.settings.readable_caption(entry.cost.passes);
      add(*entry.label, background_ ? lab::picture_on(background_, frame_) : whole);
      if (options_->error) {
        add(fmt::format("Against Blinn: mean {:.1f}", lab::error_between(whole, truth).mean),
            lab::error_map(whole, truth));
      }
      for (int pass = 0; options_->passes && pass < entry.cost.passes; ++pass) {
        entry.renderer->draw({view, size_, pass}, rasterizer_, frame_);
        add(fmt::format("Pass {} alone", pass), lab::picture_on(background_, frame_));
      }
    }
    is_measured_ = true;
    const auto square = static_cast<int>(std::ceil(std::sqrt(panels)));
    const int usual_columns = has_groups ? 8 : panels <= 3 ? 3 : square;
    return lab::lay_out(groups, options_->columns > 0 ? options_->columns : usual_columns,
                        background_.value_or(lab::kUsualPaper));
  }

 private:
  [[nodiscard]] Image<Argb> with_detail(Image<Argb> image) const {
    if (inset_) lab::add_inset(image, *inset_);
    if (!crop_) return image;
    return lab::magnify(image, *crop_,
                        std::min(size_.width / (crop_->right - crop_->left),
                                 size_.height / (crop_->bottom - crop_->top)));
  }

  /// A model that is not prepared yet counts as having one pass.
  std::size_t count_panels() {
    std::size_t panels = entries_->size() * (options_->error ? 2 : 1);
    if (!options_->passes) return panels;
    for (const Entry& entry : *entries_) {
      if (entry.renderer) picture(*entry.renderer, {scene_->view, {1, 1}});  // which counts them
      panels += entry.renderer ? entry.renderer->cost.passes : 1;
    }
    return panels;
  }

  void check_room(std::size_t panels) const {
    if (panels * size_.area() <= kMostSheetPixels) return;
    throw Error(
        fmt::format("the sheet would be too large: it has room for {} pictures of {}; ask for "
                    "fewer or smaller ones",
                    kMostSheetPixels / size_.area(), spell(size_)));
  }

  /// The last renderer goes only once the next has taken over the maps that they share.
  Renderer& renderer_of(Entry& entry) {
    if (takes_turns_) {
      entry.renderer = entry.settings.prepare(*scene_);
      if (Entry* last = std::exchange(last_turn_, &entry)) last->renderer.reset();
    }
    return *entry.renderer;
  }

  Image<Argb> picture(Renderer& renderer, const Shot& shot) {
    renderer.draw(shot, rasterizer_, frame_);
    return frame_.to_image();
  }

  const CompareOptions* options_;
  const Scene* scene_;
  std::vector<Entry>* entries_;
  Size size_;
  std::optional<Rect> crop_, inset_;
  std::optional<Argb> background_;
  Rasterizer rasterizer_;
  Frame frame_;
  Entry yardstick_;
  bool takes_turns_;
  Entry* last_turn_ = nullptr;
  bool is_measured_ = false;  ///< A sweep reports its first frame.
};

}  // namespace

int compare(const Context& context, const CompareOptions& options) {
  if (options.json) check_apart_from_results(options.picture.output);
  LoadedScene loaded = load_scene(context.registry, options.scene);
  const Scene& scene = loaded.scene;
  Notes& notes = loaded.notes;
  std::vector<Entry> entries = entries_of(context.registry, options, loaded.description.model);
  const std::vector<std::string> names = picture_names(options.picture, loaded.files);
  SheetMaker maker(context.registry, options, scene, loaded.description.size, entries);

  std::vector<Settings> all_settings;
  all_settings.reserve(entries.size());
  for (const Entry& entry : entries) all_settings.push_back(entry.settings);
  FileBatch files;
  write_pictures(
      context, options.picture, names, loaded, provenance(all_settings, scene.name),
      [&](const View& view) { return maker.draw(view); }, files);
  files.commit();

  Json results = Json::array();
  for (const auto& [settings, renderer, error, cost, omissions, label] : entries) {
    notes.insert(notes.end(), omissions.begin(), omissions.end());
    results.push_back(described(settings, {{"passes", cost.passes},
                                           {"fetches", cost.fetches},
                                           {"texture_bytes", cost.texture_bytes},
                                           {"mean_error", error.mean},
                                           {"rms_error", error.root_mean_square},
                                           {"max_error", error.largest}}));
  }
  print_notes(context, notes);
  if (options.json)
    print_json(
        context,
        {{"scene", scene.name}, {"reference", "blinn"}, {"models", results}, {"files", names}});
  return 0;
}

}  // namespace retrobump::commands
