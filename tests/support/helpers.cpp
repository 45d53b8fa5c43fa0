#include "tests/support/helpers.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "cli/cli.hpp"
#include "formats/image_file.hpp"
#include "lab/compare/picture_error.hpp"
#include "raster/error.hpp"
#include "scene/mesh/shapes.hpp"
#include "tests/support/catch.hpp"

namespace retrobump::test {

const Registry& registry() {
  static const Registry kRegistry = Registry::builtin();
  return kRegistry;
}

std::optional<fs::path> sample(const std::string& name) {
  const fs::path folder = RETROBUMP_SAMPLES;
  if (fs::exists(folder)) return folder / name;
  WARN("SKIPPED: there are no samples in " << folder);
  return std::nullopt;
}

Folder::Folder() {
  std::string pattern = fs::temp_directory_path() / "retrobump-XXXXXX";
  REQUIRE(mkdtemp(pattern.data()) != nullptr);
  path_ = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::size_t Folder::file_count() const {
  return std::distance(fs::recursive_directory_iterator(path_), fs::recursive_directory_iterator());
}

std::vector<RasterOptions> every_way_to_draw() {
  std::vector<RasterOptions> ways{{Backend::scalar, 1, WalkerKind::scanline}};
  for (const Backend backend : available_backends()) ways.push_back({backend, 1});
  ways.push_back({.threads = 3});
  return ways;
}

std::string describe(const RasterOptions& options) {
  return fmt::format("--raster {} --simd {} --threads {}",
                     options.walker == WalkerKind::tile ? "tile" : "scanline",
                     name_of(options.backend), options.threads);
}

std::string difference(const Image<Argb>& found, const Image<Argb>& expected) {
  if (found.size != expected.size) return "the sizes differ";
  std::string first;
  std::size_t count = 0;
  for (std::size_t i = 0; i < found.pixels.size(); ++i) {
    if (found.pixels[i] == expected.pixels[i] || count++ > 0) continue;
    first = fmt::format("({}, {}) is {:08x}, not {:08x}", i % found.size.width,
                        i / found.size.width, found.pixels[i], expected.pixels[i]);
  }
  return count == 0 ? "" : fmt::format("{} pixels differ; {}", count, first);
}

Frame check_every_way(const std::function<void(Rasterizer&, Frame&)>& draw) {
  // They are kept, so that anything one frame leaves behind would show in the next.
  static std::vector<std::unique_ptr<Rasterizer>> rasterizers;
  const std::vector<RasterOptions> ways = every_way_to_draw();
  while (rasterizers.size() < ways.size())
    rasterizers.push_back(std::make_unique<Rasterizer>(ways[rasterizers.size()]));
  const auto as_image = [](Size size, const AlignedVector<std::uint32_t>& words) {
    Image<Argb> image(size);
    std::ranges::copy(words, image.pixels.begin());
    return image;
  };

  Frame oracle{.wants_depth = true};
  draw(*rasterizers[0], oracle);
  for (std::size_t way = 1; way < ways.size(); ++way) {
    for (const bool wants_depth : {false, true}) {
      INFO(describe(ways[way]) << (wants_depth ? ", with depth" : ""));
      Frame frame{.wants_depth = wants_depth};
      draw(*rasterizers[way], frame);
      REQUIRE(difference(as_image(frame.size, frame.colour),
                         as_image(oracle.size, oracle.colour)) == kNothing);
      REQUIRE(frame.covered_pixels == oracle.covered_pixels);
      REQUIRE(frame.skipped_triangles == oracle.skipped_triangles);
      if (wants_depth)
        REQUIRE(difference(as_image(frame.size, frame.depth),
                           as_image(oracle.size, oracle.depth)) == kNothing);
    }
  }
  return oracle;
}

int largest_error_between(const Image<Argb>& a, const Image<Argb>& b) {
  REQUIRE(a.size == b.size);
  return lab::error_between(a, b).largest;
}

std::size_t distinct_colours(const Image<Argb>& image) {
  return std::set(image.pixels.begin(), image.pixels.end()).size();
}

Settings settings_of(const std::vector<std::string>& words) {
  Settings settings(registry().find(words.at(0)));
  for (const std::string& word : std::span(words).subspan(1)) {
    contains(word, "=") ? settings.set(word) : settings.choose_recipe(word);
  }
  return settings;
}

Image<Argb> picture_under(const Settings& settings, const Scene& scene, Size size) {
  static Rasterizer rasterizer({.threads = 1});
  Frame frame;
  settings.prepare(scene)->draw({scene.view, size}, rasterizer, frame);
  return frame.to_image();
}

Image<Argb> render(const Scene& scene, const std::vector<std::string>& words, Size size) {
  return picture_under(settings_of(words), scene, size);
}

Frame frame_of_trace(std::string_view text, const Words& switches) {
  Rasterizer rasterizer({.threads = 1});
  Frame frame;
  registry().read_trace(text, "t", switches).draw(rasterizer, frame);
  return frame;
}

void for_many_seeds(const std::function<Image<Argb>(int)>& picture_of, int usual_seeds) {
  const char* wanted = std::getenv("RETROBUMP_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  const int seeds = wanted != nullptr ? std::stoi(wanted) : usual_seeds;
  int lively = 0;
  // A short run may be unlucky, and then goes on until it has seen as many lively pictures.
  for (int seed = 0; seed < (lively < seeds / 2 ? seeds * 3 / 2 : seeds); ++seed) {
    INFO("seed " << seed);
    lively += distinct_colours(picture_of(seed)) > 20 ? 1 : 0;
  }
  CHECK(lively >= seeds / 2);
}

double brightness(const Image<Argb>& image, int x, int y, int radius) {
  double sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    for (int dx = -radius; dx <= radius; ++dx) {
      for (const Channel channel : kColourChannels)
        sum += channel_of(image.at(x + dx, y + dy), channel);
    }
  }
  return sum / (3 * (2 * radius + 1) * (2 * radius + 1));
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Outcome run(const std::vector<std::string>& arguments, const std::string& input) {
  std::vector<const char*> argv{"retrobump"};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream log;
  const int status = run_cli(registry(), static_cast<int>(argv.size()), argv.data(), out, log, in);
  return {status, out.str(), log.str()};
}

Outcome must_run(const Words& words) {
  Outcome outcome = run(words);
  INFO(outcome.log);
  REQUIRE(outcome.status == 0);
  return outcome;
}

Image<Argb> picture_from_command(Words words) {
  const Folder folder;
  words.insert(words.end(), {"-o", folder / "out.png"});
  must_run(words);
  return read_picture(folder / "out.png");
}

std::vector<std::string> split(const std::string& text, const char* separators) {
  std::vector<std::string> parts;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find_first_of(separators, at), text.size());
    const std::size_t first = text.find_first_not_of(' ', at);
    if (first < end)
      parts.push_back(text.substr(first, text.find_last_not_of(' ', end - 1) + 1 - first));
  }
  return parts;
}

Image<Argb> read_picture(const fs::path& path) { return ImageFile::read(path).colours(); }

Scene square_scene(Relief relief, glm::vec3 light) {
  Scene scene{.objects = {{make_rectangle({2, 2})}},
              .materials = {{.base = plain_map(0xffffffff), .relief = std::move(relief)}}};
  scene.view.camera = {.eye = {0, 0, 1}, .target = {0, 0, 0}, .field_of_view = 90};
  scene.view.lights[0].vector = light;
  return scene;
}

Relief dome() {
  Relief relief(generate_image({64, 64}, [](int x, int y) {
    const glm::vec2 from_centre = (glm::vec2(x, y) - 31.5F) / 24.0F;
    return static_cast<std::uint16_t>(65535 *
                                      std::max(1 - glm::dot(from_centre, from_centre), 0.0F));
  }));
  relief.strength = 2;
  return relief;
}

}  // namespace retrobump::test
