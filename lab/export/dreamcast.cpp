#include "lab/export/dreamcast.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "base/ascii.hpp"
#include "base/names.hpp"
#include "formats/little_endian.hpp"
#include "formats/texture_file.hpp"
#include "hwmodels/host/geometry.hpp"
#include "hwmodels/pvr2/driver/choices.hpp"
#include "hwmodels/pvr2/driver/light_inputs.hpp"
#include "hwmodels/pvr2/driver/recipes.hpp"
#include "raster/error.hpp"

namespace retrobump::lab {
namespace {

/// What 16-bit indices reach.
constexpr std::size_t kMostExportedVertices = 1 << 16;
/// In the chip's vertex buffer: three control words, and seven words for each vertex.
constexpr std::size_t kBufferedTriangleBytes = 96;
/// For the background, and for what clipping adds.
constexpr std::size_t kSpareBufferBytes = 64 << 10;
/// Two 16-bit frames, and twice the tiles' lists as main.c sizes them.
constexpr std::size_t kScreenBytes = 2 * (640 * 480 * 2 + 300 * 128 * 4);

/// Only letters, digits and underscores of a user's name reach C, the Makefile and file names.
std::string identifier_for(std::string_view name) {
  constexpr std::size_t kLongest = 40;
  std::string identifier = lower_case(name.substr(0, std::min(name.rfind('.'), kLongest)));
  std::ranges::replace_if(identifier, std::not_fn(is_ascii_letter_or_digit), '_');
  return identifier.empty() ? "unnamed" : identifier;
}

std::string with_scene_name(std::string_view pattern, const std::string& name) {
  constexpr std::string_view kPlace = "SCENE_NAME";
  std::string text(pattern);
  for (std::size_t at = 0; (at = text.find(kPlace, at)) != std::string::npos;)
    text.replace(at, kPlace.size(), name);
  return text;
}

/// It reads back as the same float.
std::string c_float(float value) {
  if (!std::isfinite(value)) throw Error("the scene's coordinates are too large; scale it down");
  const std::string digits = fmt::format("{}", value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string c_floats(std::span<const float> values) {
  std::vector<std::string> each;
  for (const float value : values) each.push_back(c_float(value));
  return fmt::format("{{{}}}", fmt::join(each, ", "));
}

std::string c_vector(glm::vec3 vector) {
  return c_floats(std::array{vector.x, vector.y, vector.z});
}

std::string c_frame(glm::vec3 position, glm::vec3 normal, glm::vec3 tangent, glm::vec3 bitangent) {
  return fmt::format("{{{}, {}, {}, {}}}", c_vector(position), c_vector(normal), c_vector(tangent),
                     c_vector(bitangent));
}

std::string c_arrays(const Mesh& mesh, std::size_t number) {
  if (mesh.vertices.size() > kMostExportedVertices) {
    throw Error(fmt::format(
        "a mesh has {} vertices, and an exported one may have {}; simplify it or split it",
        mesh.vertices.size(), kMostExportedVertices));
  }
  std::string text = fmt::format("static const rb_vertex vertices_{}[] = {{\n", number);
  for (const Vertex& vertex : mesh.vertices) {
    text += fmt::format("  {{{}, {}, {}}},\n",
                        c_frame(vertex.position, vertex.normal, vertex.tangent, vertex.bitangent()),
                        c_float(vertex.u), c_float(vertex.v));
  }
  text += fmt::format("}};\n\nstatic const uint16_t triangles_{}[][3] = {{\n", number);
  for (const auto& [corners] : mesh.triangles)
    text += fmt::format("  {{{}}},\n", fmt::join(corners, ", "));
  return text + "};\n\n";
}

std::string c_lighting(const pvr2::rb_lighting& lighting) {
  std::string lights;
  for (const auto& light : std::span(lighting.lights).first(lighting.count)) {
    lights +=
        fmt::format("      {{{}, {}, {}, {}}},\n", c_floats(light.vector), c_floats(light.colour),
                    light.is_point, c_float(light.inverse_range_squared));
  }
  return fmt::format(
      "{{\n    .lights = {{\n{}    }},\n    .count = {}, .ambient = {}, .fades_at_night = {}}}",
      lights, lighting.count, c_float(lighting.ambient), lighting.fades_at_night);
}

std::string c_camera(const host::Projection& projection) {
  return fmt::format("{{\n    {},\n    {},\n    {},\n    {}}}", c_floats(projection.to_x),
                     c_floats(projection.to_y), c_floats(projection.to_w),
                     c_float(projection.near));
}

/// true-light is RB_TRUE_LIGHT.
std::string c_recipe(std::string_view name) {
  std::string constant = "RB_";
  for (const char c : name) constant += c == '-' ? '_' : static_cast<char>(c - 'a' + 'A');
  return constant;
}

std::string dt_file_of(const pvr2::Texture& texture) {
  std::string bytes;
  append_words(bytes, std::span(texture.map->words));
  TextureFile file = read_raw_texels(bytes, texture.map->size, true);
  file.container = Container::dt;
  file.kind = static_cast<TexelKind>(texture.word.format());
  return write_texture(file);
}

/// The textures and the control words are the driver's own.
class DreamcastWriter {
 public:
  DreamcastWriter(const Scene& scene, const Settings& settings)
      : scene_(&scene), settings_(&settings), name_(identifier_for(scene.name)), textures_(scene) {}

  DreamcastExport write() {
    result_ = {"rb_scene_" + name_,
               {{"retrobump_light.h", std::string(kDreamcastLightHeader)},
                {"retrobump_scene.h", std::string(kDreamcastSceneHeader)},
                {"main.c", with_scene_name(kDreamcastProgram, name_), true},
                {"Makefile", with_scene_name(kDreamcastMakefile, name_), true}},
               textures_.bytes,
               kSpareBufferBytes,
               textures_.obstacles};
    std::string text =
        "// Exported by retrobump, and replaced by the next export.\n#include "
        "\"retrobump_scene.h\"\n\n";
    for (std::size_t number = 0; const Object& object : scene_->objects)
      text += c_arrays(object.mesh, number++);
    text += c_parts();
    text += c_scene();
    result_.files.push_back({name_ + "_scene.c", std::move(text)});
    return std::move(result_);
  }

 private:
  std::string c_parts() {
    std::string text = "static const rb_part parts[] = {\n";
    Rasterizer rasterizer({.threads = 1});
    host::Geometry(*scene_).for_each_side(
        {scene_->view, kDreamcastScreen}, pvr2::stream_count(recipe()), rasterizer,
        [](const Object& /*object*/, Backend /*backend*/, host::VertexJob& job) {
          std::fill(job.positions + job.first, job.positions + job.end, Quad{0, 0, 0, 1});
        },
        [&](const Object& object, const host::ProjectedMesh& side) {
          text += c_part(object, side);
        });
    return text + "};\n\n";
  }

  std::string c_part(const Object& object, const host::ProjectedMesh& side) {
    const Mesh& mesh = object.mesh;
    const pvr2::Maps& maps = textures_.maps[object.material];
    const View& view = scene_->view;
    std::string passes;
    for (const pvr2::Draw& pass :
         passes_of(recipe(), maps, mesh, side, view.camera, host::lighting_of(view))) {
      passes += c_pass(pass.polygon, maps);
      result_.vertex_buffer_bytes += kBufferedTriangleBytes * mesh.triangles.size();
    }
    ++part_count_;
    const glm::mat3 mean = host::mean_frame(mesh, view.camera.eye);
    return fmt::format(
        "  {{.vertices = vertices_{0}, .vertex_count = {1},\n"
        "   .triangles = triangles_{0}, .triangle_count = {2},\n"
        "   .is_inside = {3:d},\n   .material = {{{4}, {5}}},\n   .mean_frame = {6},\n"
        "   .passes = {{\n{7}   }}}},\n",
        &object - scene_->objects.data(), mesh.vertices.size(), mesh.triangles.size(),
        side.cull() == Cull::counterclockwise, c_floats(std::array{maps.axes.x, maps.axes.y}),
        c_vector(maps.tint), c_frame(view.camera.target, mean[2], mean[0], mean[1]), passes);
  }

  std::string c_pass(const pvr2::Polygon& polygon, const pvr2::Maps& maps) {
    const bool is_bump = polygon.texture_word.format() == pvr2::TexelFormat::bump;
    const pvr2::Texture& texture = is_bump ? maps.bump : maps.base;
    const auto [entry, is_new] = texture_numbers_.try_emplace(texture.map, texture_names_.size());
    if (is_new) {
      texture_names_.push_back(
          fmt::format("{}_{}_{}.dt", name_, entry->second, is_bump ? "bump" : "colour"));
      result_.files.push_back({"romdisk/" + texture_names_.back(), dt_file_of(texture)});
    }
    return fmt::format("     {{{}, {:d}, {}, 0x{:08x}, 0x{:08x}, 0x{:08x}}},\n",
                       polygon.list == pvr2::List::opaque ? 0 : 2, is_bump, entry->second,
                       polygon.isp.word, polygon.tsp.word,
                       polygon.texture_word.word - polygon.texture_word.byte_address() / 8);
  }

  [[nodiscard]] std::string c_scene() const {
    const View& view = scene_->view;
    return fmt::format(
        "static const char* const textures[] = {{\"{}\"}};\n\n"
        "const rb_scene {} = {{\n  .recipe = {},\n  .parts = parts, .part_count = {},\n"
        "  .textures = textures, .texture_count = {},\n  .lighting = {},\n  .camera = {},\n"
        "  .vertex_buffer_bytes = {}}};\n",
        fmt::join(texture_names_, "\", \""), result_.symbol, c_recipe(settings_->recipe_name()),
        part_count_, texture_names_.size(),
        c_lighting(pvr2::lighting_for_formulas(host::lighting_of(view),
                                               (*settings_)[pvr2::kNightSideSwitch])),
        c_camera(host::projection_of(view.camera, kDreamcastScreen, scene_->bounds())),
        result_.vertex_buffer_bytes);
  }

  [[nodiscard]] pvr2::BumpRecipe recipe() const { return settings_->recipe(pvr2::kRecipes); }

  const Scene* scene_;
  const Settings* settings_;
  std::string name_;
  pvr2::Textures textures_;
  DreamcastExport result_;
  std::size_t part_count_ = 0;
  std::map<const pvr2::TwiddledMap*, std::size_t> texture_numbers_;
  std::vector<std::string> texture_names_;
};

}  // namespace

DreamcastExport export_for_dreamcast(const Scene& scene, const Settings& settings) {
  for (const std::string& change : settings.changes()) {
    if (change.starts_with(pvr2::kNightSideSwitch.name)) continue;
    throw Error(fmt::format("{} cannot be exported; of the switches, only night-side can", change));
  }
  Scene whole = scene;
  for (Material& material : whole.materials) material.least_alpha = 0;
  DreamcastExport result;
  with_float_mode(FloatMode::ieee, [&] { result = DreamcastWriter(whole, settings).write(); });

  const bool has_highlights = settings.recipe(pvr2::kRecipes) == pvr2::BumpRecipe::highlight;
  for (const std::string& note :
       host::omissions_of(scene, settings, {.highlights = has_highlights, .clamping = true}))
    result.notes.push_back("exported, " + note);
  // KallistiOS fills one vertex buffer while the chip draws from another.
  const std::size_t needed = result.texture_bytes + 2 * result.vertex_buffer_bytes + kScreenBytes;
  if (needed > pvr2::VideoMemory::kBytes) {
    result.notes.push_back(fmt::format(
        "with its frame and vertex buffers, main.c needs about {} KiB of the console's 8192 KiB of "
        "video memory; use smaller maps or fewer triangles",
        needed / 1024));
  }
  return result;
}

}  // namespace retrobump::lab
