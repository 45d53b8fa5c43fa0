#pragma once

#include <memory>
#include <vector>

#include "hwmodels/ideal/device.hpp"
#include "hwmodels/model.hpp"
#include "scene/resample.hpp"

namespace retrobump::ideal {

/// The floating-point references.
std::vector<Model> models();

std::unique_ptr<Renderer> make_surface_driver(const Scene& scene, const Settings& settings,
                                              Technique technique);
std::unique_ptr<Renderer> make_displacement_driver(const Scene& scene, const Settings& settings);
std::unique_ptr<Renderer> make_embm_driver(const Scene& scene, const Settings& settings);
std::unique_ptr<Renderer> make_sprite_driver(const Scene& scene, const Settings& settings);
std::unique_ptr<Renderer> make_fake_2d_driver(const Scene& scene, const Settings& settings);

inline constexpr TextureLimits kLimits{.largest = kMaxTextureSide};

}  // namespace retrobump::ideal
