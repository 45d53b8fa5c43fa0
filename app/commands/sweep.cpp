#include "app/commands/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/commands/progress.hpp"
#include "base/names.hpp"
#include "formats/animation.hpp"
#include "formats/growing_file.hpp"
#include "raster/error.hpp"
#include "scene/camera/framing.hpp"

namespace retrobump::commands {
namespace {

using Draw = FunctionRef<Image<Argb>(const View&)>;

/// Tries other lights on the model, to tell a fault of the scene's lights from one of its own.
std::string_view why_nothing_changes(const View& view, const Image<Argb>& picture, Draw draw) {
  View dark = view;
  for (Light& light : dark.lights) light.colour = glm::vec3(0);
  if (draw(dark) == picture) {
    View headlit = view;
    headlit.lights = {light_from({0, 0, 1}, view.camera)};
    if (draw(headlit) != picture) return "no light reaches what is in view; try --light -1,1,1";
    headlit.ambient = 0;
    headlit.lights[0].colour = glm::vec3(0.5F);
    if (draw(headlit) != picture) return "the ambient light drowns the rest; lower --ambient";
    return "the model or its recipe ignores the light, or nothing that it could light is in view";
  }
  const View turned = with_lights_turned(view, 0.25F);
  if (!std::ranges::equal(view.lights, turned.lights, {}, &Light::vector, &Light::vector)) {
    return "what is lit looks the same from every side that the light takes, as a flat surface "
           "does when no bumps are drawn on it";
  }
  return view.lights[0].kind == Light::Kind::point
             ? "the point light is on the upright axis through the camera's target, about which it "
               "turns; move it aside with --move-light"
             : "the light shines along the line of sight, about which it turns; try --light -1,1,1";
}

bool is_animation(const std::string& output) {
  return extension_of(output) == ".gif" || extension_of(output) == ".webp";
}

View view_of_frame(const PictureOptions& options, const View& first, int frame) {
  constexpr float kRipplePeriod = 2 * std::numbers::pi_v<float> / 9;
  if (frame == 0) return first;
  const float turns = static_cast<float>(frame) / static_cast<float>(options.frames());
  View view =
      options.turn > 0 ? with_objects_turned(first, turns) : with_lights_turned(first, turns);
  view.time += turns * kRipplePeriod;
  return view;
}

/// Gathers frames into one file.
class Film {
 public:
  Film(const PictureOptions& options, const PngText& text, Size size)
      : size_(size), file_(GrowingFile::at(options.output)) {
    Animation animation{size, static_cast<int>(std::lround(1000 / options.frames_a_second)), "",
                        [this](std::string_view piece) { file_->append(piece); }};
    for (const auto& [keyword, value] : text)
      animation.description += fmt::format("{}: {}\n", keyword, value);
    writer_ = extension_of(options.output) == ".gif" ? make_gif_writer(std::move(animation))
                                                     : make_webp_writer(std::move(animation));
  }
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;

  void add(const Image<Argb>& picture) {
    if (picture.size != size_)
      throw Error("the sheet changes its size as the scene moves; write numbered PNGs instead");
    writer_->add(picture);
  }

  void finish() {
    writer_->finish();
    file_->commit();
  }

 private:
  Size size_;
  std::unique_ptr<GrowingFile> file_;
  std::unique_ptr<AnimationWriter> writer_;
};

}  // namespace

std::optional<Argb> background_of(const PictureOptions& options) {
  const std::string text = lower_case(options.background);
  if (text.empty()) return std::nullopt;
  const std::string digits = text == "black"   ? "000000"
                             : text == "white" ? "ffffff"
                                               : text.substr(text.starts_with('#') ? 1 : 0);
  const std::optional<Argb> colour = parse_number<Argb>(digits, 16);
  if (colour && digits.size() == 6) return 0xff000000 | *colour;
  throw Error(fmt::format(
      "--background '{}' is not a colour; give black, white, or six digits as in f4f1ea",
      options.background));
}

std::vector<std::string> picture_names(const PictureOptions& options,
                                       const std::vector<std::filesystem::path>& inputs) {
  const std::string& output = options.output;
  const int frames = options.frames();
  if (output.empty()) throw Error("the output's name is empty; give one, such as out.png");
  if (is_animation(output)) {
    if (frames == 0)
      throw Error(
          output +
          ": an animation needs --sweep N or --turn N; for one picture, end the name with .png");
    check_output(output, inputs);
    return {output};
  }
  if (frames > 0 && is_stream(output))
    throw Error(output + ": a sweep is several files; give a name, such as out.png");
  if (const std::string extension = extension_of(output);
      frames > 0 && !extension.empty() && extension != ".png")
    throw Error(output + ": end the name with .gif or .webp, or with .png for numbered pictures");
  std::vector<std::string> names;
  if (frames == 0) names.push_back(output);
  const std::filesystem::path path = output;
  for (int frame = 0; frame < frames; ++frame) {
    const std::string name = fmt::format("{}_{:0{}}{}", path.stem().string(), frame,
                                         frames > 1000 ? 4 : 3, path.extension().string());
    names.push_back((path.parent_path() / name).string());
  }
  for (const std::string& name : names) check_png_output(name, inputs);
  return names;
}

void write_pictures(const Context& context, const PictureOptions& options,
                    const std::vector<std::string>& names, LoadedScene& loaded, const PngText& text,
                    Draw draw, FileBatch& files) {
  View view = loaded.scene.view;
  if (options.turn > 0 && !loaded.description.camera.eye)
    view.camera = camera_with_room_to_turn(loaded.scene, loaded.description.size);
  const int frames = std::max(options.frames(), 1);
  Progress progress(context);
  std::optional<Film> film;
  Image<Argb> first;
  bool are_equal = frames > 1;
  for (int frame = 0; frame < frames; ++frame) {
    progress.show(frame, frames);
    Image<Argb> picture = draw(view_of_frame(options, view, frame));
    if (frame == 0 && is_animation(options.output)) film.emplace(options, text, picture.size);
    if (film) {
      film->add(picture);
    } else {
      files.add(names[frame], encode_png(picture, text));
      if (frames > 1) files.commit();
    }
    if (frame == 0) {
      first = std::move(picture);
    } else {
      are_equal = are_equal && picture == first;
    }
  }
  if (film) film->finish();
  if (!are_equal) return;
  const std::string_view cause = options.turn > 0
                                     ? "what is in view looks the same from each of those sides"
                                     : why_nothing_changes(view, first, draw);
  draw(view);  // the caller may go on to ask about the last frame, which must not be a trial
  loaded.notes.push_back(fmt::format("all {} pictures of the {} are the same, because {}", frames,
                                     options.turn > 0 ? "turn" : "sweep", cause));
}

}  // namespace retrobump::commands
