// Meshes with exact normals and tangents. All are centred on the origin.
#pragma once

#include <glm/vec2.hpp>

#include "scene/mesh/mesh.hpp"

namespace retrobump {

/// How many quads a surface has along u and along v.
struct Grid {
  int columns, rows;
};

/// Faces +Z, with the map upright.
Mesh make_rectangle(glm::vec2 size, Grid grid = {1, 1});

/// Of radius 1, facing +Z, with the map upright and just holding it. The grid's rows are rings.
Mesh make_disc(Grid grid);

/// Two unit-wide faces that meet at the y axis and fall away by `degrees` between them. They share
/// their normals along the crease, as two facets of a smooth surface do.
Mesh make_crease(float degrees);

/// An open tube of radius 1 about the y axis.
Mesh make_cylinder(float height, Grid grid);

/// Of radius 1, with its poles on the y axis.
Mesh make_sphere(Grid grid);

/// About the z axis, with radii 1 and `tube`.
Mesh make_torus(float tube, Grid grid);

/// The direction through a place, -1 to 1 each way, on a face of a cube map: +X, -X, +Y, -Y, +Z,
/// -Z.
glm::vec3 cube_direction(int face, glm::vec2 at);

}  // namespace retrobump
