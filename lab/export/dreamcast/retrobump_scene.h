// The form of a scene that retrobump exports for the Dreamcast.
#ifndef RETROBUMP_SCENE_H
#define RETROBUMP_SCENE_H

#include "retrobump_light.h"

typedef struct rb_vertex {
  rb_frame frame;
  float u, v;
} rb_vertex;

// One of the two times that a part is drawn.
typedef struct rb_pass {
  int list;     // The chip's number for it: 0 is the opaque list, and 2 the translucent one.
  int is_bump;  // If not, it is the base pass.
  int texture;  // Its place among the scene's.
  // The three words of a polygon header. The last lacks the texture's address.
  uint32_t isp_word, tsp_word, texture_word;
} rb_pass;

// One side of a mesh with one material.
typedef struct rb_part {
  const rb_vertex* vertices;
  int vertex_count;
  const uint16_t (*triangles)[3];  // The order of the corners matters: the third gives the light.
  int triangle_count;
  int is_inside;  // Then the normals are to be turned round.
  rb_material material;
  rb_frame mean_frame;  // For rb_object_word(), as the scene's camera sees the mesh.
  rb_pass passes[2];
} rb_part;

typedef struct rb_camera {
  // Rows that take a position and a 1 to its pixel's x and y, each times w, and to w.
  float to_x[4], to_y[4], to_w[4];
  float near_w;  // Nothing nearer is drawn.
} rb_camera;

typedef struct rb_scene {
  rb_recipe recipe;  // The one that the passes are set up for.
  const rb_part* parts;
  int part_count;
  const char* const* textures;  // The names of .dt files.
  int texture_count;
  rb_lighting lighting;
  rb_camera camera;         // For 640x480.
  int vertex_buffer_bytes;  // Enough for one frame.
} rb_scene;

#endif
