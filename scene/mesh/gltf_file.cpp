#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>
#include <set>

#include "scene/mesh/gltf_document.hpp"

namespace retrobump {
namespace {

namespace fs = std::filesystem;
using tinygltf::Primitive;
using tinygltf::Value;

/// Nodes and primitives, counted each time that they are placed.
constexpr std::size_t kMostParts = 1'000'000;

glm::dmat4 local_matrix(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
  glm::dmat4 matrix(1);
  if (node.translation.size() == 3)
    matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
  if (const auto& q = node.rotation; q.size() == 4)
    matrix *= glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
  if (node.scale.size() == 3) matrix = glm::scale(matrix, glm::make_vec3(node.scale.data()));
  return matrix;
}

// An extension's members. One that is absent or of another type is null, or `usual`.

const Value& member(const Value& object, const std::string& name) {
  static const Value null;
  return object.Has(name) ? object.Get(name) : null;
}

const Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  return extensions.contains(name) ? extensions.at(name) : member({}, name);
}

float number_or(const Value& value, float usual) {
  return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : usual;
}

int integer_or(const Value& value, int usual) {
  return value.IsInt() ? value.GetNumberAsInt() : usual;
}

template <int Count>
glm::vec<Count, float> vector_or(const Value& list, float usual) {
  glm::vec<Count, float> vector(usual);
  for (int i = 0; i < Count && std::cmp_less(i, list.ArrayLen()); ++i) {
    vector[i] = number_or(list.Get(i), usual);
  }
  return vector;
}

/// How a map is laid on a surface.
struct Mapping {
  Mapping() = default;
  Mapping(int set, const Value& change) : uv_set(integer_or(member(change, "texCoord"), set)) {
    const float angle = number_or(member(change, "rotation"), 0);
    const glm::vec2 scale = vector_or<2>(member(change, "scale"), 1);
    transform = {glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x,
                 glm::vec2(std::sin(angle), std::cos(angle)) * scale.y,
                 vector_or<2>(member(change, "offset"), 0)};
  }
  bool operator==(const Mapping&) const = default;

  /// Whether tangents that were made for the coordinates as they stand still fit.
  [[nodiscard]] bool keeps_directions() const {
    return transform[0].x > 0 && transform[0].y == 0 && transform[1].y > 0;
  }

  int uv_set = 0;
  glm::mat3x2 transform{1};
  Wrapping wrap_u = Wrapping::repeat, wrap_v = Wrapping::repeat;
};

const std::string kTextureTransform = "KHR_texture_transform";
const std::string kGlossy = "KHR_materials_pbrSpecularGlossiness";

Mapping mapping_of(const auto& texture) {
  return {texture.texCoord, extension(texture.extensions, kTextureTransform)};
}

Wrapping wrapping_of(int code) {
  if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrapping::clamp;
  return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrapping::mirror : Wrapping::repeat;
}

/// A scale of 0 is how an exporter hides a node.
bool leaves_any_area(const glm::dmat3& m) {
  const glm::dvec3 none(0);
  return glm::cross(m[0], m[1]) != none || glm::cross(m[1], m[2]) != none ||
         glm::cross(m[2], m[0]) != none;
}

/// A mesh in its place.
struct Instance {
  const tinygltf::Mesh* mesh;
  glm::dmat4 matrix;
};

class GltfReader {
 public:
  GltfReader(const fs::path& path, Notes& notes, Paths& files)
      : document_(path, files), model_(&document_.model), notes_(&notes) {}

  MeshFile read() {
    const std::vector<Instance> instances = place_meshes();
    file_.mesh.faces.reserve(count_triangles(instances));
    for (const auto& [mesh, matrix] : instances) {
      placed_.clear();
      for (const Primitive& primitive : mesh->primitives) add_primitive(primitive, matrix);
    }
    for (const std::string_view remark : remarks_) {
      notes_->push_back(fmt::format("{}: {}", document_.path.string(), remark));
    }
    return std::move(file_);
  }

 private:
  [[nodiscard]] std::vector<int> roots() const {
    if (!model_->scenes.empty()) {
      return document_.item(model_->scenes, std::max(model_->defaultScene, 0), "scene").nodes;
    }
    std::vector<int> nodes(model_->nodes.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    for (const tinygltf::Node& node : model_->nodes) {
      for (const int child : node.children) {
        if (child >= 0 && child < std::ssize(nodes)) nodes[child] = -1;
      }
    }
    std::erase(nodes, -1);
    return nodes;
  }

  std::vector<Instance> place_meshes() {
    struct Visit {
      int node;
      std::size_t depth;
      glm::dmat4 parent;
    };
    std::vector<Visit> visits;
    for (const int root : roots()) visits.push_back({root, 0, glm::dmat4(1)});
    std::vector<Instance> instances;
    for (std::size_t next = 0, primitives = 0; next < visits.size(); ++next) {
      const auto [index, depth, parent] = visits[next];
      const tinygltf::Node& node = document_.item(model_->nodes, index, "node");
      if (depth >= model_->nodes.size()) document_.fail("its nodes do not form a tree");
      const glm::dmat4 matrix = parent * local_matrix(node);
      if (node.mesh >= 0 && leaves_any_area(matrix)) {
        instances.push_back({&document_.item(model_->meshes, node.mesh, "mesh"), matrix});
        primitives += instances.back().mesh->primitives.size();
        remark_on(node, *instances.back().mesh);
      }
      if (visits.size() + node.children.size() + primitives > kMostParts) {
        document_.fail("it places more than the limit of 1,000,000 nodes and primitives");
      }
      for (const int child : node.children) visits.push_back({child, depth + 1, matrix});
    }
    if (model_->scenes.size() > 1) remarks_.insert("only its default scene is drawn");
    if (model_->nodes.empty()) {
      for (const tinygltf::Mesh& mesh : model_->meshes) instances.push_back({&mesh, glm::dmat4(1)});
    }
    return instances;
  }

  void remark_on(const tinygltf::Node& node, const tinygltf::Mesh& mesh) {
    if (node.skin >= 0 || !node.weights.empty() || !mesh.weights.empty()) {
      remarks_.insert("skins and morph targets are not applied");
    }
    if (node.extensions.contains("EXT_mesh_gpu_instancing")) {
      remarks_.insert("a mesh with GPU instances is drawn once only");
    }
  }

  [[nodiscard]] std::size_t triangles_of(const Primitive& primitive) const {
    const auto positions = primitive.attributes.find("POSITION");
    const bool has_faces = primitive.mode < 0 || primitive.mode >= TINYGLTF_MODE_TRIANGLES;
    if (!has_faces || positions == primitive.attributes.end()) return 0;
    const std::size_t corners =
        document_.count_of(primitive.indices < 0 ? positions->second : primitive.indices);
    if (primitive.mode > TINYGLTF_MODE_TRIANGLES) return std::max<std::size_t>(corners, 2) - 2;
    if (corners % 3 != 0) document_.fail("a list of triangles ends with part of one");
    return corners / 3;
  }

  [[nodiscard]] std::size_t count_triangles(std::span<const Instance> instances) const {
    std::size_t count = 0;
    for (const Instance& instance : instances) {
      for (const Primitive& primitive : instance.mesh->primitives) count += triangles_of(primitive);
    }
    if (count > kMaxTriangles) document_.fail("it has more than the limit of 5,000,000 triangles");
    return count;
  }

  /// Appends an attribute to `target` unless another primitive of this instance has, and returns
  /// the index of its first element there.
  template <int Count, class Convert>
  std::int32_t add_attribute(const Primitive& primitive, const std::string& name,
                             std::vector<glm::vec<Count, float>>& target, const Convert& convert) {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return RawMesh::kAbsent;
    const std::size_t count = document_.count_of(found->second);
    if (count < document_.count_of(primitive.attributes.at("POSITION"))) {
      document_.fail(fmt::format("it has too few {} values", name));
    }
    const auto [first, is_new] = placed_.try_emplace({name, found->second}, target.size());
    if (!is_new) return first->second;
    if (target.size() + count > kMaxVertices) {
      document_.fail("it has more than the limit of 15,000,000 vertices");
    }
    const std::vector<float> numbers = document_.read_accessor<float>(found->second, Count);
    target.resize(target.size() + count);
    for (auto number = numbers.begin(); auto& value : std::span(target).last(count)) {
      for (int i = 0; i < Count; ++i) value[i] = *number++;
      value = convert(value);
    }
    return first->second;
  }

  template <int Count>
  [[nodiscard]] glm::vec<Count, float> finite(glm::vec<Count, float> value) const {
    for (int i = 0; i < Count; ++i) {
      if (!std::isfinite(value[i])) document_.fail("a coordinate is not a finite number");
    }
    return value;
  }

  /// Returns the first one.
  RawMesh::Corner add_vertices(const Primitive& primitive, const glm::dmat4& matrix,
                               const Mapping& mapping) {
    const glm::dmat3 linear(matrix);
    const double determinant = glm::determinant(linear);
    // Scaled so that a node's units cannot take a direction out of a float's range.
    const glm::dmat3 shape = linear / std::cbrt(std::abs(determinant));
    const glm::mat3 for_tangents = shape;
    const glm::mat3 for_normals = glm::transpose(glm::inverse(shape));
    RawMesh& mesh = file_.mesh;
    RawMesh::Corner first{
        add_attribute(primitive, "POSITION", mesh.positions,
                      [&](glm::vec3 p) { return finite(glm::vec3(matrix * glm::dvec4(p, 1))); }),
        add_attribute(primitive, "NORMAL", mesh.normals,
                      [&](glm::vec3 normal) { return for_normals * normal; }),
        add_attribute(primitive, fmt::format("TEXCOORD_{}", mapping.uv_set), mesh.uvs,
                      [&](glm::vec2 uv) { return finite(uv); })};
    if (mapping.keeps_directions() && first.normal != RawMesh::kAbsent &&
        first.uv != RawMesh::kAbsent) {
      // glTF's bitangent points up the image, and ours down.
      first.tangent = add_attribute(primitive, "TANGENT", mesh.tangents, [&](glm::vec4 tangent) {
        return glm::vec4(unit_or(for_tangents * glm::vec3(tangent), {}),
                         determinant < 0 ? tangent.w : -tangent.w);
      });
    }
    return first;
  }

  void add_primitive(const Primitive& primitive, const glm::dmat4& matrix) {
    if (primitive.mode >= 0 && primitive.mode < TINYGLTF_MODE_TRIANGLES) {
      remarks_.insert("lines and points are not drawn");
    }
    const std::size_t triangles = triangles_of(primitive);
    if (triangles == 0) return;
    if (primitive.attributes.contains("COLOR_0")) remarks_.insert("vertex colours are not drawn");
    const std::uint32_t material = index_of_material(primitive.material);
    if (file_.materials[material].cut_out > 1) return;  // no alpha passes
    const RawMesh::Corner first = add_vertices(primitive, matrix, mappings_[material]);
    const std::size_t vertices = document_.count_of(primitive.attributes.at("POSITION"));
    const auto indices = primitive.indices < 0
                             ? std::vector<std::uint32_t>()
                             : document_.read_accessor<std::uint32_t>(primitive.indices, 1);
    const auto corner = [&](std::size_t i) -> RawMesh::Corner {
      const std::size_t index = indices.empty() ? i : indices[i];
      if (index >= vertices) document_.fail("a face names a vertex that does not exist");
      const auto at = [&](std::int32_t start) {
        return start == RawMesh::kAbsent ? start : start + static_cast<std::int32_t>(index);
      };
      return {at(first.position), at(first.normal), at(first.uv), at(first.tangent)};
    };
    const bool is_strip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP;
    const bool is_fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
    const bool mirrors = glm::determinant(glm::dmat3(matrix)) < 0;
    for (std::size_t triangle = 0; triangle < triangles; ++triangle) {
      const std::size_t i = is_strip || is_fan ? triangle : 3 * triangle;
      std::array corners{corner(is_fan ? 0 : i), corner(i + 1), corner(i + 2)};
      if ((is_strip && i % 2 == 1) != mirrors) std::swap(corners[0], corners[1]);
      file_.mesh.faces.push_back({corners, material});
    }
  }

  /// The name of its image, for MapSources.
  std::string image_of(int texture) {
    if (texture < 0) return {};
    const int source = document_.item(model_->textures, texture, "texture").source;
    if (source < 0) {
      remarks_.insert("a texture is not PNG or JPEG; drawing without it");
      return {};
    }
    const tinygltf::Image& image = document_.item(model_->images, source, "image");
    if (!image.uri.empty()) {
      const auto path = document_.find(image.uri);
      if (!path) note_absent(document_.path, "texture", image.uri, *notes_);
      return path.value_or("").string();
    }
    std::string name = fmt::format("{} (image {})", document_.path.string(), source);
    if (!file_.images.contains(name)) {
      const auto bytes =
          image.bufferView >= 0 ? document_.view_bytes(image.bufferView) : std::span(image.image);
      document_.take_bytes(bytes.size());
      try {
        file_.images.try_emplace(name, name, std::string(bytes.begin(), bytes.end()));
      } catch (const Error& error) {
        note_unreadable(error, *notes_);
        return {};
      }
    }
    return name;
  }

  std::uint32_t index_of_material(int index) {
    const auto [slot, is_new] = used_.emplace(index, file_.materials.size());
    if (!is_new) return slot->second;
    if (used_.size() > kMaxMaterials)
      document_.fail("it has more than the limit of 10,000 materials");
    MaterialDescription& material = file_.materials.emplace_back();
    Mapping& mapping = mappings_.emplace_back();
    bool is_double_sided = false;
    if (index >= 0) {
      const tinygltf::Material& source = document_.item(model_->materials, index, "material");
      mapping = describe(source, material);
      material.wrap_u = mapping.wrap_u;
      material.wrap_v = mapping.wrap_v;
      is_double_sided = source.doubleSided;
    }
    file_.mesh.surfaces.push_back({mapping.transform, is_double_sided});
    return slot->second;
  }

  /// With the wrap modes of a texture that exists.
  Mapping with_sampler(Mapping mapping, int texture) {
    const int index = model_->textures[texture].sampler;
    if (index < 0 || index >= std::ssize(model_->samplers)) return mapping;
    const tinygltf::Sampler& sampler = model_->samplers[index];
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST)
      remarks_.insert("maps are always filtered, though a sampler asks for the nearest texel");
    mapping.wrap_u = wrapping_of(sampler.wrapS);
    mapping.wrap_v = wrapping_of(sampler.wrapT);
    return mapping;
  }

  /// The base map's alpha is multiplied by `factor`.
  float cut_out_of(const tinygltf::Material& source, float factor) {
    constexpr float kNearlyClear = 0.02F;
    if (source.alphaMode == "BLEND") {
      remarks_.insert("nothing is blended: what is clear is cut out, and the rest is opaque");
      return kNearlyClear;
    }
    if (source.alphaMode != "MASK" || source.alphaCutoff <= 0) return 0;
    return static_cast<float>(std::min(source.alphaCutoff / std::max(factor, 1e-6F), 2.0));
  }

  void remark_on(const tinygltf::Material& source) {
    if (std::ranges::any_of(source.emissiveFactor, [](double part) { return part > 0; }))
      remarks_.insert("a material's own light is not drawn");
    if (source.occlusionTexture.index >= 0 ||
        source.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0) {
      remarks_.insert("maps of occlusion, metalness and roughness are not drawn");
    }
    for (const auto& [name, value] : source.extensions) {
      if (name != kGlossy)
        notes_->push_back(fmt::format("{}: {:.60} is not drawn", document_.path.string(), name));
    }
  }

  /// There is one set of coordinates for all maps, and the normal map's matters most.
  Mapping describe(const tinygltf::Material& source, MaterialDescription& material) {
    const auto& metallic = source.pbrMetallicRoughness;
    int base = metallic.baseColorTexture.index;
    Mapping base_mapping = mapping_of(metallic.baseColorTexture);
    glm::vec4 tint(1);
    if (metallic.baseColorFactor.size() == 4)
      tint = glm::make_vec4(metallic.baseColorFactor.data());
    if (const Value& glossy = extension(source.extensions, kGlossy);
        glossy.IsObject() && base < 0) {
      const Value& diffuse = member(glossy, "diffuseTexture");
      base = integer_or(member(diffuse, "index"), -1);
      base_mapping = {integer_or(member(diffuse, "texCoord"), 0),
                      member(member(diffuse, "extensions"), kTextureTransform)};
      tint = vector_or<4>(member(glossy, "diffuseFactor"), 1);
    }
    material = {.maps = {.normal_map = image_of(source.normalTexture.index),
                         .base_map = image_of(base),
                         .reading = {{"green", "up"}}},
                // The factor is linear light, and maps and pictures are not.
                .colour = glm::pow(glm::max(glm::vec3(tint), 0.0F), glm::vec3(1 / 2.2F)),
                .strength = static_cast<float>(source.normalTexture.scale),
                .cut_out = cut_out_of(source, tint.a)};
    remark_on(source);
    if (!material.maps.base_map.empty()) base_mapping = with_sampler(base_mapping, base);
    if (material.maps.normal_map.empty()) return base_mapping;
    const Mapping mapping =
        with_sampler(mapping_of(source.normalTexture), source.normalTexture.index);
    if (!material.maps.base_map.empty() && mapping != base_mapping) {
      note_shared_coordinates(document_.path, source.name, *notes_);
    }
    return mapping;
  }

  GltfDocument document_;
  const tinygltf::Model* model_;
  Notes* notes_;
  std::set<std::string_view> remarks_;
  MeshFile file_;
  std::map<int, std::uint32_t> used_;
  std::vector<Mapping> mappings_;  ///< For each material in use.
  std::map<std::pair<std::string, int>, std::int32_t> placed_;
};

}  // namespace

MeshFile read_gltf(const fs::path& path, Notes& notes, Paths& files) {
  return GltfReader(path, notes, files).read();
}

}  // namespace retrobump
