#include "scene/mesh/shapes.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

namespace retrobump {
namespace {

/// A place on a surface, as fractions of the way along u and v.
struct Place {
  float u, v;
};

/// The cosine and sine of a fraction of a turn. A whole turn gives the same bits as none, so that
/// closed surfaces have no crack.
glm::vec2 round_by(float turns) {
  const float angle = 2 * std::numbers::pi_v<float> * (turns - std::floor(turns));
  return {std::cos(angle), std::sin(angle)};
}

struct Frame {
  glm::vec3 position, normal, tangent;
};

template <class Surface>
Mesh make_surface(Grid grid, float handedness, const Surface& frame_at) {
  Mesh mesh;
  mesh.vertices.reserve(static_cast<std::size_t>(grid.columns + 1) * (grid.rows + 1));
  for (int row = 0; row <= grid.rows; ++row) {
    for (int column = 0; column <= grid.columns; ++column) {
      const Place place{static_cast<float>(column) / static_cast<float>(grid.columns),
                        static_cast<float>(row) / static_cast<float>(grid.rows)};
      const Frame frame = frame_at(place);
      mesh.vertices.push_back(
          {frame.position, place.u, frame.normal, place.v, frame.tangent, handedness});
    }
  }
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto same = [&](std::uint32_t i, std::uint32_t j) {
      return mesh.vertices[i].position == mesh.vertices[j].position;
    };
    if (same(a, b) || same(b, c) || same(c, a)) return;  // at a pole
    mesh.triangles.push_back(handedness > 0 ? Triangle{{a, b, c}} : Triangle{{b, a, c}});
  };
  mesh.triangles.reserve(std::size_t{2} * grid.columns * grid.rows);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const std::uint32_t first = row * (grid.columns + 1) + column;
      const std::uint32_t next_row = first + grid.columns + 1;
      add(first, first + 1, next_row + 1);
      add(first, next_row + 1, next_row);
    }
  }
  return mesh;
}

/// The outward and the eastward direction about the y axis, starting at the back.
Frame meridian(float turns) {
  const glm::vec2 way = round_by(turns);
  const glm::vec3 outward(-way.y, 0, -way.x);
  return {outward, outward, {-way.x, 0, way.y}};
}

}  // namespace

Mesh make_rectangle(glm::vec2 size, Grid grid) {
  // Dividing last keeps round places exact, so that walls which meet share their vertices.
  const glm::vec2 counts(grid.columns, grid.rows);
  return make_surface(grid, -1, [&](Place at) {
    const glm::vec2 place =
        size * (glm::round(glm::vec2(at.u, at.v) * counts) - counts / 2.0F) / counts;
    return Frame{{place.x, -place.y, 0}, {0, 0, 1}, {1, 0, 0}};
  });
}

Mesh make_disc(Grid grid) {
  Mesh mesh = make_surface(grid, -1, [&](Place at) {
    return Frame{{round_by(at.u) * at.v, 0}, {0, 0, 1}, {1, 0, 0}};
  });
  for (Vertex& vertex : mesh.vertices) {
    vertex.u = 0.5F + vertex.position.x / 2;
    vertex.v = 0.5F - vertex.position.y / 2;
  }
  return mesh;
}

Mesh make_crease(float degrees) {
  const float half = glm::radians(degrees / 2);
  Mesh mesh = make_surface({2, 1}, -1, [&](Place at) {
    const float side = 2 * at.u - 1;
    const glm::vec3 normal(std::sin(2 * side * half), 0, std::cos(2 * side * half));
    return Frame{{side * std::cos(half), 1.5F * (0.5F - at.v), -std::abs(side) * std::sin(half)},
                 normal,
                 {normal.z, 0, -normal.x}};
  });
  for (Vertex& vertex : mesh.vertices) vertex.v *= 0.75F;  // so that texels are square
  return mesh;
}

Mesh make_cylinder(float height, Grid grid) {
  return make_surface(grid, -1, [&](Place at) {
    Frame frame = meridian(at.u);
    frame.position.y = height * (0.5F - at.v);
    return frame;
  });
}

Mesh make_sphere(Grid grid) {
  return make_surface(grid, -1, [&](Place at) {
    const Frame equator = meridian(at.u);
    const glm::vec2 from_pole = at.v == 1 ? glm::vec2(-1, 0) : round_by(at.v / 2);
    const glm::vec3 normal = equator.normal * from_pole.y + glm::vec3(0, from_pole.x, 0);
    return Frame{normal, normal, equator.tangent};
  });
}

Mesh make_torus(float tube, Grid grid) {
  return make_surface(grid, 1, [&](Place at) {
    const glm::vec2 ring = round_by(at.u);
    const glm::vec2 section = round_by(at.v);
    const glm::vec3 normal(ring * section.x, section.y);
    return Frame{glm::vec3(ring, 0) + tube * normal, normal, {-ring.y, ring.x, 0}};
  });
}

glm::vec3 cube_direction(int face, glm::vec2 at) {
  const std::array<glm::vec3, 6> directions{{{1, -at.t, -at.s},
                                             {-1, -at.t, at.s},
                                             {at.s, 1, at.t},
                                             {at.s, -1, -at.t},
                                             {at.s, -at.t, 1},
                                             {-at.s, -at.t, -1}}};
  return directions.at(face);
}

}  // namespace retrobump
