// A flat surface that shows its surroundings. A program drew the scene a second time, from the
// eye's mirror image, and gave the chip that picture as the surface's environment map.
#pragma once

#include <memory>

#include "hwmodels/embm/vertex_program.hpp"
#include "hwmodels/model.hpp"
#include "raster/units/sampler.hpp"

namespace retrobump::embm {

class Mirror {
 public:
  /// Null unless the material is a mirror, and all of its objects lie in one plane.
  static std::unique_ptr<Mirror> of(const Scene& scene, std::size_t material,
                                    const Settings& settings);

  /// `on_plane` is any of the surface's vertices.
  Mirror(const Scene& scene, std::size_t material, const Vertex& on_plane, Settings settings);

  /// Draws what the shot's eye would see in it, dimmed to the material's share.
  void draw(const Shot& shot, Rasterizer& rasterizer);

  [[nodiscard]] float share() const { return share_; }
  [[nodiscard]] const MipChain& texture() const { return texture_; }
  /// With these, Mapping::projected finds a point's place in the texture.
  [[nodiscard]] const CameraAxes& axes() const { return axes_; }

 private:
  glm::vec3 point_, normal_;
  float share_;
  Scene surroundings_;                  ///< What is in front of it.
  std::unique_ptr<Renderer> renderer_;  ///< Null if nothing is.
  Frame frame_;
  MipChain texture_;
  CameraAxes axes_{};
};

}  // namespace retrobump::embm
