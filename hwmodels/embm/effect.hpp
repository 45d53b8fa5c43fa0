// Environment-mapped bump mapping as a Direct3D program set it up (section 8). The G400, the
// GeForce 3 and the floating-point reference all draw these same stages.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hwmodels/embm/choices.hpp"
#include "hwmodels/embm/light_map.hpp"
#include "hwmodels/embm/mirror.hpp"
#include "hwmodels/embm/state.hpp"
#include "hwmodels/embm/turns.hpp"
#include "hwmodels/embm/vertex_program.hpp"
#include "hwmodels/host/geometry.hpp"
#include "hwmodels/host/held_maps.hpp"

namespace retrobump::embm {

/// A reflection is halved, and the base under it keeps this much of its light, so that their sum
/// seldom passes white.
inline constexpr float kUnderReflection = 0.65F;

CameraAxes axes_of(const Camera& camera);

/// What differs between the chips' drivers.
struct DriverTraits {
  /// Without one, a period texture keeps its own format, and other maps become V8U8 unless the
  /// recipe needs luminance.
  std::optional<BumpFormat> format;
  float white = 255;  ///< The vertex colour that the chip takes for full light.
  Widening widening = Widening::to_full_range;
};

class Effect {
 public:
  /// Fills in the renderer's omissions and its texture bytes.
  Effect(const Scene& scene, const Settings& settings, DriverTraits traits, Renderer& renderer);

  /// The draws last until the next call.
  std::span<const Draw> draws(const Shot& shot, Rasterizer& rasterizer, Cost& cost);

 private:
  /// What the shifted read is to the picture.
  enum class Role {
    light,       ///< It multiplies the base.
    reflection,  ///< It is added to the base, which is lit at the vertices.
    picture,     ///< It takes the base's place, and is lit at the vertices.
    mirror,      ///< It is the scene's own reflection, and is added as a sphere map's is.
  };

  struct Maps {
    Role role;
    const MipChain *base, *bump;
    BumpFormat format;
    /// Of du and dv. Texels that are taken as they are, or shared, get their strength and axes from
    /// the matrix.
    glm::vec2 scale;
    const MipChain* environment = nullptr;
    Sampler sampler;  ///< Of the base and the bumps.
    int least_alpha = 0;
    glm::vec3 tint{1};  ///< It goes into the vertex colours.
    std::unique_ptr<Mirror> mirror;
  };

  [[nodiscard]] Role role_for(const Scene& scene, std::size_t material) const;
  [[nodiscard]] VertexWork work_for(const Maps& maps, const View& view) const;
  [[nodiscard]] Draw draw_of(const Maps& maps, const VertexWork& work,
                             const host::ProjectedMesh& mesh, const host::Lighting& lighting) const;
  void send(const Object& object, const host::ProjectedMesh& mesh, const Shot& shot,
            const host::Lighting& lighting, const glm::mat3& to_camera, std::size_t side);

  EmbmRecipe recipe_;
  Matrices matrices_;
  float white_;
  bool has_mirror_ = false;
  host::Geometry geometry_;
  host::HeldMaps held_;
  std::vector<Maps> maps_;
  std::vector<TurnGroups> groups_;  ///< For each side that is sent.
  /// Not the caller's, which may be recording one pixel's history or listing programs.
  std::optional<Rasterizer> for_mirrors_;
  LightMap light_map_;
  host::DrawList<Draw> list_;
};

}  // namespace retrobump::embm
