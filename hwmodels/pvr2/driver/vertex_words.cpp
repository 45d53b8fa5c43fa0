#include "hwmodels/pvr2/driver/vertex_words.hpp"

#include <algorithm>
#include <bit>

#include "hwmodels/pvr2/light_word.hpp"
#include "scene/colour_rounding.hpp"
#include "scene/mesh/facet.hpp"

namespace retrobump::pvr2 {
namespace {

float blended_light(std::span<const Quad> stream, const host::ClipVertex& blend) {
  F32 k1 = 0.0F;
  F32 k2 = 0.0F;
  Sideways<F32> side{0.0F, 0.0F};
  for (int i = 0; i < 3; ++i) {
    const auto light = LightWord::unpack(bits_of(F32(stream[blend.source.corners[i]][kLightWord])));
    const float weight = blend.weights[i];
    k1 = k1 + weight * to_float(light.k1);
    k2 = k2 + weight * to_float(light.k2);
    side = {side.x + weight * sideways_of<F32>(light).x,
            side.y + weight * sideways_of<F32>(light).y};
  }
  return std::bit_cast<float>(
      first_lane(light_word(round_to_int(k1), round_to_int(k2), side).packed()));
}

float blended_colour(std::span<const Quad> stream, int component, const host::ClipVertex& blend) {
  for (int i = 0; i < 3; ++i) {  // the patches of a fine mesh have only such vertices
    if (blend.weights[i] == 1) return stream[blend.source.corners[i]][component];
  }
  glm::vec4 colour(0);
  for (int i = 0; i < 3; ++i) {
    colour += blend.weights[i] *
              to_vector(std::bit_cast<Argb>(stream[blend.source.corners[i]][component]));
  }
  return std::bit_cast<float>(to_argb(colour));
}

}  // namespace

std::vector<Vertex> face_frames(const Mesh& separate) {
  std::vector<Vertex> frames = separate.vertices;
  for (std::size_t first = 0; first < frames.size(); first += 3) {
    const auto face = std::span(frames).subspan(first, 3);
    const glm::vec3 normal =
        unit_or(area_of({face[0].position, face[1].position, face[2].position}), face[2].normal);
    const glm::vec3 tangent =
        tangent_near(face[0].tangent + face[1].tangent + face[2].tangent, normal);
    for (Vertex& vertex : face) {
      vertex.normal = normal;
      vertex.tangent = tangent;
    }
  }
  return frames;
}

void run_with_words_from(std::span<const Vertex> frames, std::size_t streams, host::VertexJob& job,
                         FunctionRef<void(host::VertexJob&)> program) {
  host::VertexJob words = job;
  words.vertices = reinterpret_cast<const Quad*>(frames.data());
  std::ranges::copy(std::span(job.streams).subspan(streams, streams), words.streams.begin());
  program(words);
  program(job);
  for (std::size_t vertex = job.first; vertex < job.end; ++vertex) {
    job.streams[0][vertex][kLightWord] = words.streams[0][vertex][kLightWord];
  }
}

void average_light_words(host::ProjectedMesh& projected) {
  const std::span<Quad> stream = projected.stream(0);
  for (const Triangle& triangle : projected.own_triangles()) {
    const float mean = blended_light(stream, {triangle, {1 / 3.0F, 1 / 3.0F, 1 / 3.0F}});
    for (const std::uint32_t corner : triangle.corners) stream[corner][kLightWord] = mean;
  }
}

void repack_clip_vertices(BumpRecipe recipe, LightMode mode, glm::bvec2 is_clamped,
                          host::ProjectedMesh& projected) {
  const std::span<Quad> stream = projected.stream(0);
  for (std::size_t index = projected.first_clip_vertex();
       const auto& blend : projected.clip_vertices()) {
    stream[index][kLightWord] = mode == LightMode::flat
                                    ? stream[blend.source.corners[2]][kLightWord]
                                    : blended_light(stream, blend);
    stream[index][kBaseColour] = blended_colour(stream, kBaseColour, blend);
    if (stream_count(recipe) > 1) {
      projected.stream(1)[index][0] = blended_colour(projected.stream(1), 0, blend);
    }
    ++index;
  }
  // The chip keeps 16 bits of each texture plane, so neighbours differ by up to 1/20 of a texel.
  projected.pin_coordinate_of_patches(0, kU, is_clamped.x);
  projected.pin_coordinate_of_patches(0, kV, is_clamped.y);
}

}  // namespace retrobump::pvr2
