// The programs with which one thread shades sweeps, one for each state, kept from frame to frame.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "hwmodels/pvr2/pipeline.hpp"
#include "hwmodels/pvr2/tiles/frame_job.hpp"
#include "raster/walk/watch.hpp"

namespace retrobump::pvr2 {

struct Shader {
  Program program;
  std::weak_ptr<const Footprints> texture;  ///< The program holds its address.
  std::uint64_t frame = 0;                  ///< The last in which that was found to be current.
  std::vector<std::uint16_t> batches;       ///< Of the triangles that are waiting for it.
};

class ShaderCache {
 public:
  /// All programs read their triangles from `vertices`, whose polygon does not matter.
  ShaderCache(Backend backend, int lanes, Draw vertices)
      : backend_(backend), lanes_(lanes), draw_(std::move(vertices)) {}

  /// `texture_turn` is held while the job is asked for a texture.
  void begin_frame(const FrameJob& job, const Watch& watch, std::mutex& texture_turn);
  /// Lets go of the frame's textures.
  void end_frame() { held_textures_.clear(); }

  /// It lasts until trim() or the next frame.
  Shader& find(const Polygon& polygon, SweepRules rules, ProgramBuilder::Style style);
  /// Forgets all programs if there are too many.
  void trim();

 private:
  using Key = std::array<std::uint32_t, 4>;
  struct Hash {
    std::size_t operator()(const Key& key) const {
      return (key[0] ^ key[3]) + std::size_t{0x9e3779b1} * key[1] + key[2];
    }
  };

  void compile(Shader& shader, const Polygon& polygon, SweepRules rules,
               ProgramBuilder::Style style, const Footprints* texture);
  void clear();

  Backend backend_;
  int lanes_;
  Draw draw_;
  FrameRegisters registers_;  ///< This and the variant are folded into the programs.
  Variant variant_;

  const FrameJob* job_ = nullptr;
  std::string* listing_ = nullptr;
  std::mutex* texture_turn_ = nullptr;
  std::uint64_t frame_ = 0;
  std::vector<std::shared_ptr<const Footprints>> held_textures_;

  std::unordered_map<Key, Shader, Hash> shaders_;
  Key last_key_{};
  Shader* last_ = nullptr;  ///< Neighbouring triangles mostly share a state.
  ProgramBuilder builder_;
};

}  // namespace retrobump::pvr2
