// What a device hands to the rasterizer. The walkers know nothing else about a chip.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/float_mode.hpp"
#include "base/function_ref.hpp"
#include "base/image.hpp"
#include "raster/program/program.hpp"

namespace retrobump {

/// The longest side of a tile: a row of its pixels fits a 64-bit mask.
inline constexpr int kMaxTileSide = 64;

/// For each row of a tile, a bit for each column.
using TileMask = std::array<std::uint64_t, kMaxTileSide>;

/// One list of triangles drawn with one state.
struct Pass {
  std::uint32_t triangles = 0;
  /// The first pass that covers the same pixels with the same triangles; often this one. Such
  /// passes share their coverage and, where nothing overlaps, run as one program.
  std::uint32_t geometry = 0;
  Rect clip;
  bool is_fill = false;  ///< Its pixels do not count as covered.
  /// If set-up reads one record for each triangle: their size, and the first. A walker may fetch
  /// them early.
  std::uint16_t record_bytes = 0;
  const void* records = nullptr;
};

/// Appends a pass, which shares the previous one's geometry if `repeats` is set.
inline void append_pass(std::vector<Pass>& passes, std::size_t triangles, Rect clip, bool repeats) {
  passes.push_back({static_cast<std::uint32_t>(triangles),
                    repeats ? passes.back().geometry : static_cast<std::uint32_t>(passes.size()),
                    clip});
}

/// One pass for each draw of a chip whose coverage depends on `triangles` and `cull` alone.
template <class Draw>
void list_passes(std::span<const Draw> draws, Size size, std::vector<Pass>& passes) {
  passes.clear();
  passes.reserve(draws.size());
  for (std::size_t i = 0; i < draws.size(); ++i) {
    append_pass(passes, draws[i].triangles.list.size(), Rect::of(size),
                i > 0 && draws[i].triangles == draws[i - 1].triangles &&
                    draws[i].cull == draws[i - 1].cull);
  }
}

/// The three programs of a pass.
enum class Part {
  bounds,    ///< Yields each triangle's Bounds (raster/units/coverage.hpp).
  coverage,  ///< Yields the spans of each triangle in a tile.
  pixels,    ///< Reads and writes the tile's buffers.
};

/// Part of one buffer of a tile, and its place in the frame.
struct TileRows {
  const std::uint32_t* tile;
  std::size_t tile_stride;
  std::uint32_t* frame;
  std::size_t frame_stride;
  Size size;
};

/// Rows of 16-bit words in a chip's own memory.
struct ShortRows {
  std::uint16_t* words = nullptr;
  std::ptrdiff_t stride = 0;  ///< In words.
};

/// A pixel to shade as if one triangle covered it and nothing else had been drawn.
struct PixelSample {
  std::uint32_t triangle;
  int x, y;
  std::uint32_t colour = 0;  ///< The result, as 0xRRGGBB in the low bits, before any dither.
};

class KeyWriter;
class KeyReader;

/// A chip's wiring, for each pass of a list. make_pipeline() (raster/pipeline.hpp) gives one.
class Pipeline {
 public:
  virtual ~Pipeline() = default;

  /// Adds one part of one pass to a program for the given back end.
  virtual void describe(Backend backend, Part part, std::size_t pass,
                        ProgramBuilder& builder) const = 0;
  /// The same for the next pass of a key, and so for every pass that has that key.
  virtual void describe(Backend backend, Part part, KeyReader& key,
                        ProgramBuilder& builder) const = 0;
  virtual void write_key(std::size_t pass, KeyWriter& key) const = 0;
  /// Of one pass, at most.
  [[nodiscard]] virtual std::size_t state_bytes() const = 0;
  /// Pipelines with one identity give a key the same meaning.
  [[nodiscard]] virtual const void* identity() const = 0;
};

struct Workload {
  FloatMode float_mode = FloatMode::ieee;
  std::span<const Pass> passes;
  const Pipeline* pipeline = nullptr;  ///< Needed if there are passes.
  /// Turns a finished colour buffer into frame words. Null copies it.
  const FunctionRef<void(const TileRows&)>* write_out = nullptr;
};

}  // namespace retrobump
