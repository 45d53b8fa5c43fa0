#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/ascii.hpp"
#include "base/names.hpp"
#include "base/numbers.hpp"
#include "raster/error.hpp"
#include "scene/mesh/mesh_file.hpp"
#include "scene/mesh/mtl_file.hpp"
#include "scene/mesh/text_lines.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;

/// Not a number, if it is none. One too large for a float is infinite.
float number_in(std::string_view word) {
  std::string_view rest = without_plus(word);
  const auto value = take_number<double>(rest);
  if (!value) return NAN;
  // A comment may follow at once, but 1.#IND and 1.#INF are how Windows once printed no number.
  const bool is_commented = rest.starts_with('#') && word[word.size() - rest.size() - 1] != '.';
  return rest.empty() || is_commented ? static_cast<float>(*value) : NAN;
}

class ObjReader {
 public:
  ObjReader(const fs::path& path, Notes& notes, Paths& files)
      : path_(path), lines_(path), notes_(&notes), files_(&files) {}

  MeshFile read() {
    // Room that is never used costs nothing, and growing would touch the memory twice.
    std::error_code has_no_size;
    file_.mesh.faces.reserve(
        std::min<std::size_t>(fs::file_size(path_, has_no_size) / 16, kMaxTriangles));
    for (Words line(""); lines_.next(line);) {
      const std::string_view keyword = line.next();
      if (!add_geometry(keyword, line)) add_other(lower_case(keyword), line);
    }
    if (!smoothing_) {  // By the standard it is flat, but such files are meant to be smooth.
      for (RawMesh::Face& face : file_.mesh.faces) face.smoothing = RawMesh::kSmoothByAngle;
    }
    file_.materials.resize(used_.size());
    file_.mesh.surfaces.resize(used_.size());
    for (const auto& [name, index] : used_) describe_material(name, index);
    return std::move(file_);
  }

 private:
  bool add_geometry(std::string_view keyword, Words& line) {
    RawMesh& mesh = file_.mesh;
    if (keyword == "f") {
      add_face(line);
    } else if (keyword == "v") {
      add(mesh.positions,
          {coordinate(line.next()), coordinate(line.next()), coordinate(line.next())});
      if (!line.next().empty() && !line.next().empty()) note_once("vertex colours are not drawn");
    } else if (keyword == "vt") {
      const float u = coordinate(line.next());
      const std::string_view v = line.next();
      add(mesh.uvs, {u, 1 - (v.empty() ? 0 : coordinate(v))});
    } else if (keyword == "vn") {  // a bad one is made anew
      add(mesh.normals, {number_in(line.next()), number_in(line.next()), number_in(line.next())});
    } else {
      return false;
    }
    return true;
  }

  void add_other(const std::string& keyword, Words& line) {
    static const std::set<std::string_view> of_no_effect{
        "",         "o",    "g",      "mg",     "vp",         "bevel",     "c_interp",
        "d_interp", "lod",  "maplib", "usemap", "shadow_obj", "trace_obj", "cstype",
        "deg",      "bmat", "step",   "parm",   "trim",       "hole",      "scrv",
        "sp",       "end",  "con",    "ctech",  "stech",      "curv2"};
    if (of_no_effect.contains(keyword) || add_geometry(keyword == "fo" ? "f" : keyword, line))
      return;
    if (keyword == "usemtl") {
      material_name_ = line.rest();
      material_.reset();
    } else if (keyword == "s") {
      smoothing_ = smoothing_group(line.next());
    } else if (keyword == "mtllib") {
      read_libraries(line);
    } else if (keyword == "l" || keyword == "p") {
      note_once("lines and points are not drawn");
    } else if (keyword == "surf" || keyword == "curv") {
      note_once("free-form curves and surfaces are not drawn; export them as polygons");
    } else {
      note_once("this is not an OBJ statement; it and any like it are skipped");
    }
  }

  /// Groups are numbers, or `on`. They are only ever compared, so each is counted as it appears.
  std::uint32_t smoothing_group(std::string_view word) {
    const std::string name = lower_case(word.substr(0, word.find('#')));
    if (name.empty() || name == "off" || number_in(name) == 0) return RawMesh::kFlat;
    return smoothing_groups_.emplace(name, smoothing_groups_.size() + 1).first->second;
  }

  void note_once(std::string_view remark) {
    if (remarks_.insert(remark).second) {
      notes_->push_back(fmt::format("{}: {}", lines_.place(), remark));
    }
  }

  template <class Vector>
  void add(std::vector<Vector>& all, Vector value) const {
    if (all.size() == kMaxVertices) {
      lines_.fail("the mesh has more than the limit of 15,000,000 vertices; simplify it");
    }
    all.push_back(value);
  }

  [[nodiscard]] float coordinate(std::string_view word) const {
    const float value = number_in(word);
    if (std::isfinite(value)) return value;
    if (word.empty()) lines_.fail("a coordinate is missing; is the file cut short?");
    if (word.find(',') != std::string_view::npos) {
      lines_.fail("a number has a comma; write decimal points and separate by spaces");
    }
    lines_.fail(std::isinf(value) ? "a coordinate is too large; scale the mesh"
                                  : "a coordinate is not a number; export the mesh again");
  }

  /// Takes an index, and the slash after it, from the front of a corner such as 3/1/-2.
  std::int32_t take_index(std::string_view& corner, std::size_t defined, const char* kind,
                          bool is_needed = false) const {
    corner = without_plus(corner);
    const std::int64_t index = take_number<std::int64_t>(corner).value_or(0);
    const bool is_last = corner.empty() || corner.front() == '#';
    if (!is_last && corner.front() != '/') {
      lines_.fail("a face's corner is not made of whole numbers; export the mesh again");
    }
    corner.remove_prefix(is_last ? corner.size() : 1);
    if (!is_needed && (defined == 0 || index == 0)) return RawMesh::kAbsent;
    const auto count = static_cast<std::int64_t>(defined);
    if (index == 0 || index > count || index < -count) {
      lines_.fail(
          fmt::format("a face names {} {}, but {} are defined before it; export the mesh again",
                      kind, index, count));
    }
    return static_cast<std::int32_t>(index > 0 ? index - 1 : count + index);
  }

  void add_face(Words& line) {
    RawMesh& mesh = file_.mesh;
    corners_.clear();
    for (std::string_view word; !(word = line.next()).empty();) {
      const bool has_comment = word.find('#') != std::string_view::npos;
      RawMesh::Corner corner{take_index(word, mesh.positions.size(), "vertex", true)};
      corner.uv = take_index(word, mesh.uvs.size(), "texture coordinate");
      corner.normal = take_index(word, mesh.normals.size(), "normal");
      corners_.push_back(corner);
      if (has_comment || corners_.size() > kMaxTriangles + 2) break;
    }
    if (corners_.size() < 3) lines_.fail("a face needs three corners; is the file cut short?");
    const auto form = [](RawMesh::Corner c) { return std::pair(c.uv < 0, c.normal < 0); };
    if (lines_.is_unfinished() && form(corners_.back()) != form(corners_.front())) {
      lines_.fail("the last corner is incomplete; is the file cut short?");
    }
    constexpr std::size_t kMoreThanTyped = 100;  // programs end their last line, and people may not
    if (lines_.is_unfinished() && mesh.faces.size() > kMoreThanTyped) {
      note_once("the file stops within a line; if it was cut short, faces are missing");
    }
    if (!material_) {
      material_ = used_.emplace(material_name_, used_.size()).first->second;
      if (used_.size() > kMaxMaterials)
        lines_.fail("more than the limit of 10,000 materials; merge some");
    }
    const std::size_t first = mesh.faces.size();
    try {
      mesh.add_polygon(corners_, *material_);
    } catch (const Error& error) {
      lines_.fail(error.what());
    }
    for (RawMesh::Face& face : std::span(mesh.faces).subspan(first))
      face.smoothing = smoothing_.value_or(RawMesh::kFlat);
  }

  /// A space may be part of one name, or lie between two.
  void read_libraries(Words line) {
    const std::string whole(line.rest());
    if (whole.empty() || read_library(whole)) return;
    std::vector<std::string> absent;
    bool has_any = false;
    for (std::string name; !(name = line.next()).empty();) {
      const bool is_found = read_library(name);
      has_any |= is_found;
      if (!is_found) absent.push_back(name);
    }
    if (!has_any) absent = {whole};
    for (const std::string& name : absent) note_absent(path_, "material library", name, *notes_);
    lacks_library_ |= !absent.empty();
  }

  bool read_library(const std::string& name) {
    constexpr std::size_t kMostLibraryBytes = 64 << 20;
    if (++libraries_named_ > 10 * kMaxMaterials)
      lines_.fail("too many material libraries; merge them");
    const auto path = find_beside(path_.parent_path(), name);
    if (!path || !libraries_read_.insert(*path).second) return path.has_value();
    library_bytes_ += fs::file_size(*path);
    if (library_bytes_ > kMostLibraryBytes) {
      lines_.fail("its material libraries are larger than the limit of 64 MiB; is that one MTL?");
    }
    files_->push_back(*path);
    for (MtlMaterial& material : read_mtl(*path, kMaxMaterials - library_.size())) {
      const std::string material_name = material.name;
      library_.try_emplace(material_name, std::move(material));
    }
    return true;
  }

  [[nodiscard]] const MtlMaterial* find_material(const std::string& name) const {
    if (const auto exact = library_.find(name); exact != library_.end()) return &exact->second;
    for (const auto& [other, material] : library_) {
      if (equal_ignoring_case(other, name)) return &material;
    }
    // Faces that name none take a library's only one, which can have no other purpose.
    return name.empty() && used_.size() == 1 && library_.size() == 1 ? &library_.begin()->second
                                                                     : nullptr;
  }

  void describe_material(const std::string& name, std::uint32_t index) {
    const MtlMaterial* source = find_material(name);
    if (source == nullptr) {
      const bool is_named = !name.empty() && name != "(null)" && name != "None";  // Blender's none
      if (is_named && !lacks_library_) note_absent(path_, "material", name, *notes_);
      return;
    }
    for (const auto& [remark, place] : source->remarks) {
      if (remarks_.insert(remark).second) notes_->push_back(fmt::format("{}: {}", place, remark));
    }
    MaterialDescription& material = file_.materials[index] = {.name = source->name};
    if (source->has_highlight) {
      material.specular = (source->specular.r + source->specular.g + source->specular.b) / 3;
      material.shininess = source->shininess;
    }
    // There is one set of coordinates for all maps, and the bump map's matters most.
    const MtlMap* leading = nullptr;
    for (const MtlMap* map : {add_colours(*source, material), add_opacity(*source, material),
                              add_bumps(*source, material)}) {
      if (map == nullptr) continue;
      if (leading != nullptr && !leading->lies_as(*map))
        note_shared_coordinates(path_, name, *notes_);
      leading = map;
    }
    if (leading == nullptr) return;
    file_.mesh.surfaces[index].uv_transform = leading->transform();
    if (leading->is_clamped) material.wrap_u = material.wrap_v = Wrapping::clamp;
  }

  /// Empty, with a note, if the map is named and is not there.
  [[nodiscard]] std::string path_of(const MtlMaterial& source, const MtlMap& map) const {
    if (map.file.empty()) return {};
    const auto path = find_beside(source.folder, map.file);
    if (!path) note_absent(path_, "texture", map.file, *notes_);
    return path.value_or("").string();
  }

  // Each returns the map that it has found, or null.

  const MtlMap* add_colours(const MtlMaterial& source, MaterialDescription& material) const {
    const MtlMap& map = source.colours;
    // Exporters write a grey or black Kd beside a map, and do not mean it as a tint.
    if (map.file.empty() || source.diffuse != glm::vec3(0)) material.colour = source.diffuse;
    material.colour_is_tint = material.colour && *material.colour != glm::vec3(material.colour->r);
    material.maps.base_map = path_of(source, map);
    material.maps.base_offset = map.base;
    material.maps.base_gain = map.gain;
    return material.maps.base_map.empty() ? nullptr : &map;
  }

  const MtlMap* add_opacity(const MtlMaterial& source, MaterialDescription& material) const {
    const MtlMap& map = source.opacity;
    material.maps.opacity_map = path_of(source, map);
    if (material.maps.opacity_map.empty()) return nullptr;
    material.maps.opacity_channel = map.channel;
    material.cut_out = map.gain > 0 ? (0.5F - map.base) / map.gain : 0;
    notes_->push_back(fmt::format(
        "{}: map_d cuts a surface out where it is less than half opaque; nothing is blended",
        path_.string()));
    return &map;
  }

  const MtlMap* add_bumps(const MtlMaterial& source, MaterialDescription& material) const {
    MapSources& maps = material.maps;
    maps.normal_map = path_of(source, source.normals);
    if (!maps.normal_map.empty()) {
      material.strength = source.normals.depth * source.normals.gain;
      maps.bump_map =
          find_beside(source.folder, source.bump.file).value_or("").string();  // in reserve
      return &source.normals;
    }
    for (const MtlMap* map : {&source.bump, &source.displacement}) {
      std::string& slot = map->channel ? maps.height_map : maps.bump_map;
      slot = path_of(source, *map);
      if (slot.empty()) continue;
      maps.height_channel = map->channel;
      material.strength = map->depth * map->gain;
      return map;
    }
    return nullptr;
  }

  fs::path path_;
  TextLines lines_;
  Notes* notes_;
  Paths* files_;
  std::set<std::string_view> remarks_;
  MeshFile file_;
  std::vector<RawMesh::Corner> corners_;
  std::map<std::string, std::uint32_t> smoothing_groups_;
  std::optional<std::uint32_t> smoothing_;  ///< Absent until the first `s`.

  std::map<std::string, MtlMaterial> library_;
  std::set<fs::path> libraries_read_;
  std::size_t libraries_named_ = 0, library_bytes_ = 0;
  bool lacks_library_ = false;
  std::map<std::string, std::uint32_t> used_;
  std::string material_name_;
  std::optional<std::uint32_t> material_;
};

}  // namespace

MeshFile read_obj(const fs::path& path, Notes& notes, Paths& files) {
  return ObjReader(path, notes, files).read();
}

}  // namespace retrobump
