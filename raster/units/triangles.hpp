// Indexed triangles in screen space, as a device takes them, and their corners as graph values.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "raster/graph.hpp"

namespace retrobump {

/// Four numbers of one vertex. One 128-bit load fetches them.
using Quad = std::array<float, 4>;

/// The indices of a triangle's vertices, padded to the size of a Quad.
struct alignas(16) Triangle {
  std::array<std::uint32_t, 3> corners;
};

/// One number for each vertex: a component of an array of Quads, or the same for all.
struct Attribute {
  static Attribute of(const Quad* stream, int component) { return {stream, component, 0}; }
  static Attribute all(float value) { return {nullptr, 0, value}; }
  /// A packed colour travels in a float's bits.
  static Attribute all_bits(std::uint32_t word) { return all(std::bit_cast<float>(word)); }

  [[nodiscard]] float at(std::size_t vertex) const {
    return stream != nullptr ? stream[vertex][component] : value;
  }
  bool operator==(const Attribute&) const = default;

  const Quad* stream = nullptr;
  int component = 0;
  float value = 0;
};

/// The components of a position.
enum Coordinate : int {
  kScreenX,   ///< Pixels from the left edge.
  kScreenY,   ///< Pixels from the top edge.
  kDepth,     ///< 0 at the near plane, 1 at the far one.
  kInverseW,  ///< 1/w.
};

/// Which triangles to drop, by their winding as seen on the screen.
enum class Cull { none, clockwise, counterclockwise };

struct Triangles {
  /// A device refuses these if a corner lies past the vertices.
  static Triangles of(std::span<const Quad> vertices, std::span<const Triangle> triangles) {
    return {vertices.data(), triangles, vertices.data() + vertices.size()};
  }

  const Quad* positions = nullptr;
  std::span<const Triangle> list;
  /// Null if whoever made the list has seen to its corners, as the drivers and trace readers have.
  const Quad* positions_end = nullptr;

  bool operator==(const Triangles& other) const {
    return positions == other.positions && list.data() == other.list.data() &&
           list.size() == other.list.size();
  }
};

inline namespace RETROBUMP_BACKEND {

/// A number at each corner of a triangle.
template <class T>
using Corners = std::array<T, 3>;

/// For code that takes one triangle at a time.
inline Corners<F32> corners_at(const Attribute& attribute, const Triangle& triangle) {
  return {attribute.at(triangle.corners[0]), attribute.at(triangle.corners[1]),
          attribute.at(triangle.corners[2])};
}

inline Corners<I32> load_indices(const Addresses& list, const I32& number) {
  return with_tables(list, [&](const auto& table_of) -> Corners<I32> {
    prefetch(reinterpret_cast<const Triangle*>(table_of(0)) + first_lane(number), 256);
    const auto [first, second, third, padding] =
        load_quads_from<sizeof(Triangle)>(table_of, number);
    return {first, second, third};
  });
}

inline std::array<Corners<F32>, 4> load_corners(const Addresses& stream,
                                                const Corners<I32>& indices) {
  return with_tables(stream, [&](const auto& table_of) -> std::array<Corners<F32>, 4> {
    std::array<Corners<F32>, 4> components;
    const auto load_corner = [&](int corner) {
      const auto [x, y, z, w] = load_quads_from<sizeof(Quad)>(table_of, indices[corner]);
      components[0][corner] = float_from_bits(x);
      components[1][corner] = float_from_bits(y);
      components[2][corner] = float_from_bits(z);
      components[3][corner] = float_from_bits(w);
    };
    load_corner(0);
    load_corner(1);
    load_corner(2);
    return components;
  });
}

/// Neighbouring triangles mostly lie together in memory, so every fourth lane stands for all.
inline void prefetch_quads(const Addresses& table, const I32& index) {
  if (table.shared == nullptr) return;
  for (int lane = 0; lane < kLanes; lane += 4)
    prefetch_line(table.shared + sizeof(Quad) * words_of(index)[lane + lane / 4 % 4]);
}

inline void prefetch_corners(const Addresses& stream, const Corners<I32>& indices) {
  for (const I32& index : indices) prefetch_quads(stream, index);
}

template <>
inline constexpr auto kPrefetcherOf<load_indices> = prefetch_quads;
template <>
inline constexpr auto kPrefetcherOf<load_corners> = prefetch_corners;

inline Corners<F32> at_all_corners(I32 bits) {
  return {float_from_bits(bits), float_from_bits(bits), float_from_bits(bits)};
}

/// Fetches values at the corners of the triangles being set up.
class CornerSource {
 public:
  CornerSource(Graph& graph, const Triangles& triangles)
      : graph_(&graph),
        positions_(triangles.positions),
        indices(graph.run<load_indices>(graph.addresses(triangles.list.data()),
                                        graph.triangle_number())) {
    if (positions_ == nullptr && !triangles.list.empty()) throw_error("a draw has no positions");
  }

  PerTriangle<Corners<F32>> operator[](const Attribute& attribute) const {
    if (attribute.stream == nullptr) {
      // In a stand-in, the complement of the component names a binding.
      if (attribute.component < 0 && graph_->builder_->has_stand_in())
        return graph_->run<at_all_corners>(graph_->bound_word(~attribute.component));
      const F32 value = attribute.value;
      return graph_->uniform<Rate::triangle>(Corners<F32>{value, value, value});
    }
    if (attribute.component < 0 || attribute.component > 3)
      throw_error("an attribute's component must be 0 to 3");
    return graph_->run<load_corners>(graph_->addresses(attribute.stream),
                                     indices)[attribute.component];
  }

  PerTriangle<Corners<F32>> operator[](Coordinate coordinate) const {
    return (*this)[Attribute::of(positions_, coordinate)];
  }

 private:
  Graph* graph_;
  const Quad* positions_;

 public:
  /// A set-up that sorts the corners replaces these.
  PerTriangle<Corners<I32>> indices;
};

}  // namespace RETROBUMP_BACKEND
}  // namespace retrobump
