#include "capi/renderer.hpp"

#include <memory>

#include "app/context.hpp"
#include "app/words.hpp"
#include "capi/picture_buffer.hpp"
#include "capi/turns.hpp"
#include "raster/error.hpp"

using namespace retrobump;
using capi::in_turn, capi::PreparedScene, capi::require;

PreparedScene& retrobump_renderer::scene_for(const std::string& what) const {
  if (!scene) throw Error("a trace has no " + what + "; open a scene");
  return *scene;
}

void retrobump_renderer::gather_notes() {
  Notes all = caveats;
  if (scene) {
    all = scene->loaded.notes;
    all.insert(all.end(), scene->renderer->omissions.begin(), scene->renderer->omissions.end());
  }
  app::note_skipped_triangles(frame, all);
  std::string lines;
  for (const std::string& note : all) lines += app::one_line(note) + '\n';
  notes = notes_given.insert(std::move(lines)).first->c_str();
}

namespace {

/// `open` returns a std::unique_ptr.
retrobump_status hand_over(retrobump_renderer** result, retrobump_error* error, const auto& open) {
  return capi::between_forks(error, [&] {
    require(result, "renderer");
    *result = nullptr;
    auto opened = open();
    opened->size = opened->frame.size;
    opened->gather_notes();
    *result = opened.release();
  });
}

}  // namespace

retrobump_status retrobump_open_scene(const char* const* words, retrobump_renderer** renderer,
                                      retrobump_error* error) {
  return hand_over(renderer, error, [&] {
    const Registry& registry = capi::registry();
    const app::SceneWords options = app::parse_scene_words(registry, words);
    SceneDescription description = app::describe_scene(registry, options.scene, options.model);
    const Settings settings = app::settings_of(registry, description.model);
    auto opened = std::make_unique<retrobump_renderer>(options.draw);
    opened->frame.size = description.size;
    opened->scene = std::make_unique<PreparedScene>(std::move(description), settings);
    return opened;
  });
}

retrobump_status retrobump_open_trace(const char* text, size_t length, const char* const* words,
                                      retrobump_renderer** renderer, retrobump_error* error) {
  return hand_over(renderer, error, [&] {
    require(text, "text");
    const app::TraceWords options = app::parse_trace_words(words);
    auto opened = std::make_unique<retrobump_renderer>(options.draw);
    opened->frame.wants_depth = true;
    const Replay trace = capi::registry().read_trace({text, length}, "trace", options.switches);
    const Played played =
        trace.play(trace.settings, {.wants_features = true}, opened->rasterizer, opened->frame);
    opened->caveats = trace.settings.caveat_notes();
    app::note_playing(played, opened->caveats);
    return opened;
  });
}

void retrobump_close(retrobump_renderer* renderer) { delete renderer; }

int retrobump_width(const retrobump_renderer* renderer) {
  return renderer != nullptr ? renderer->size.width : 0;
}

int retrobump_height(const retrobump_renderer* renderer) {
  return renderer != nullptr ? renderer->size.height : 0;
}

const char* retrobump_notes(const retrobump_renderer* renderer) {
  return renderer != nullptr ? renderer->notes.load() : "";
}

retrobump_status retrobump_set_light(retrobump_renderer* renderer, float x, float y, float z,
                                     retrobump_error* error) {
  return in_turn(renderer, error, [&] {
    View& view = renderer->scene_for("light to move").view;
    const glm::vec3 direction(x, y, z);
    if (unit_or(direction, {}) == glm::vec3(0))
      throw Error("that is not a direction; give three finite numbers, not all 0");
    view.lights = {light_from(direction, view.camera)};
  });
}

retrobump_status retrobump_set_model(retrobump_renderer* renderer, const char* label,
                                     retrobump_error* error) {
  return in_turn(renderer, error, [&] {
    require(label, "label");
    PreparedScene& scene = renderer->scene_for("maps for another model");
    Settings settings = app::settings_of(
        capi::registry(), {.name = label, .suited = scene.loaded.description.model.suited});
    scene.renderer = settings.prepare(scene.loaded.scene);
    scene.settings = std::move(settings);
    renderer->frame.skipped_triangles = 0;
    renderer->gather_notes();
  });
}

retrobump_status retrobump_draw(retrobump_renderer* renderer, int content, void* buffer,
                                size_t stride, size_t size, retrobump_error* error) {
  return in_turn(renderer, error, [&] {
    require(buffer, "buffer");
    if (content < RETROBUMP_RGBA || content > RETROBUMP_DEPTH)
      throw Error("unknown content; choose RETROBUMP_RGBA, RETROBUMP_WORDS or RETROBUMP_DEPTH");
    const capi::PictureBuffer target(renderer->frame.size, buffer, stride, size);

    Frame& frame = renderer->frame;
    if (const auto& scene = renderer->scene) {
      frame.wants_depth = content == RETROBUMP_DEPTH;
      scene->renderer->draw({scene->view, frame.size}, renderer->rasterizer, frame);
      renderer->gather_notes();
    }
    if (content == RETROBUMP_RGBA) return target.fill_with_rgba_bytes(frame);
    target.fill_with_words((content == RETROBUMP_DEPTH ? frame.depth : frame.colour).data());
  });
}
