#include "hwmodels/geforce2/driver/dot3_maps.hpp"

#include "scene/mesh/shapes.hpp"

namespace retrobump::geforce2 {
namespace {

MipChain falloff(Size size) {
  const Image<Argb> image = generate_image(size, [&](int x, int y) {
    const float squared = glm::dot(centred(x, y, size), centred(x, y, size));
    const bool is_edge = x == 0 || x == size.width - 1;  // clamping spreads it over all beyond
    const bool is_rim = is_edge || (size.height > 1 && (y == 0 || y == size.height - 1));
    return is_rim ? 0xff000000 : to_argb(glm::vec4(glm::vec3(1 - squared), squared));
  });
  return MipChain({&image, 1});
}

host::Converted<MipChain> dot3_normals(const Relief& relief) {
  return host::texture_of(relief.normal_levels(
      fit(relief.size(), kTextureLimits), [](glm::vec3 normal) { return encode_vector(normal); }));
}

}  // namespace

Argb encode_vector(glm::vec3 vector) {
  const float length = glm::length(vector);
  const glm::ivec3 bytes = 128.0F + vector * (127 / length);
  return at_bit(24, to_byte(length)) | bytes.x << 16 | bytes.y << 8 | bytes.z;
}

Dot3Maps::Dot3Maps(const Material& material, host::HeldMaps& held)
    : normals(held.get<dot3_normals>(held.shared_among_strengths(material.relief, kTextureLimits))),
      base(held.colours(material.base, kTextureLimits, material.is_clamped)),
      specular(material.specular),
      sampler(host::sampler_of(material)),
      least_alpha(material.least_alpha),
      tint(material.tint) {}

MipChain normalisation_cube() {
  constexpr Size kFace{32, 32};
  std::array<Image<Argb>, 6> faces;
  for (int face = 0; face < 6; ++face) {
    faces[face] = generate_image(kFace, [&](int x, int y) {
      return encode_vector(cube_direction(face, centred(x, y, kFace)));
    });
  }
  return MipChain(faces);
}

MipChain radial_falloff() { return falloff({64, 64}); }
MipChain axial_falloff() { return falloff({64, 1}); }

}  // namespace retrobump::geforce2
