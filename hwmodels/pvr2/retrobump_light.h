// Light words and vertex colours for the bump recipes of the Dreamcast's PowerVR, from retrobump.
//
// This is C99, and needs only sqrtf. retrobump's own driver compiles this same file, so a program
// gets exactly the words of the preview if it is built with -ffp-contract=off and -fno-fast-math.
//
// Every recipe draws a mesh twice. A vertex of the base pass takes rb_base_colour() as its colour.
// A vertex of the bump pass takes rb_bump_colour(), and rb_light_word() as its offset colour.
#ifndef RETROBUMP_LIGHT_H
#define RETROBUMP_LIGHT_H
// NOLINTBEGIN(modernize-*, readability-identifier-naming, bugprone-incorrect-roundings)

// The driver defines these names itself, for whole vectors of vertices.
#ifndef RB_FUNCTION
#include <math.h>
#include <stdint.h>

typedef float rb_real;
typedef int32_t rb_int;
typedef uint32_t rb_word;

#define RB_FUNCTION static inline
#define RB_FUNCTION_OF_ANY_REAL static inline
#define RB_SELECT(condition, if_true, if_false) ((condition) ? (if_true) : (if_false))

RB_FUNCTION float rb_min(float a, float b) { return a < b ? a : b; }
RB_FUNCTION float rb_max(float a, float b) { return a > b ? a : b; }
RB_FUNCTION float rb_abs(float a) { return a < 0.0F ? -a : a; }
RB_FUNCTION float rb_sqrt(float a) { return sqrtf(a); }
RB_FUNCTION rb_int rb_truncate(float a) { return (rb_int)a; }
RB_FUNCTION rb_word rb_pack(rb_int top, rb_int high, rb_int low, rb_int bottom) {
  return (rb_word)top << 24 | (rb_word)high << 16 | (rb_word)low << 8 | (rb_word)bottom;
}
#endif

typedef enum rb_recipe {
  RB_TRUE_LIGHT,
  RB_STANDARD,
  RB_TRANSLUCENT,
  RB_HIGHLIGHT,
  RB_MULTIPLY,
  RB_ONE_WORD  // Its light word comes from rb_object_word().
} rb_recipe;

#define RB_MAX_LIGHTS 8
#define RB_BLACK 0xff000000U
#define RB_VEIL 0xa0000000U

typedef struct rb_light {
  float vector[3];  // The unit direction toward it, or its position.
  float colour[3];  // Red, green and blue, from 0 to 1.
  int is_point;
  float inverse_range_squared;  // The light falls to half at that range. 0 means never.
} rb_light;

// Lights and frames must be in one space. To move an object, move the lights the other way.
typedef struct rb_lighting {
  rb_light lights[RB_MAX_LIGHTS];
  int count;  // At least 1.
  float ambient;
  int fades_at_night;  // Whether slopes go dark as the light sinks below their horizon.
} rb_lighting;

typedef struct rb_material {
  float
      axes[2];  // 1 or -1: whether the texture's azimuths 0 and 64 point along u and v, or against.
  float tint[3];  // Multiplies the base texture's red, green and blue.
} rb_material;

typedef struct rb_vector {
  rb_real x, y, z;
} rb_vector;

// A place on a surface. The directions are unit vectors: outward, along u and along v.
typedef struct rb_frame {
  rb_vector position, normal, tangent, bitangent;
} rb_frame;

// The angle of (x, y) from the nearer axis in 256ths of a turn, to within 0.004.
RB_FUNCTION_OF_ANY_REAL rb_real rb_angle_in_octant(rb_real x, rb_real y) {
  const rb_real r = rb_min(rb_abs(x), rb_abs(y)) / rb_max(rb_max(rb_abs(x), rb_abs(y)), 0x1p-64F);
  const rb_real r2 = r * r;
  return r * (40.71F + r2 * (-13.085F + r2 * (5.960F - r2 * 1.5885F)));
}

// The angle of (x, y), rounded to 256ths of a turn.
RB_FUNCTION_OF_ANY_REAL rb_int rb_azimuth(rb_real x, rb_real y) {
  const rb_int steps = rb_truncate(rb_angle_in_octant(x, y) + 0.5F);
  const rb_int in_quadrant = RB_SELECT(rb_abs(y) > rb_abs(x), 64 - steps, steps);
  const rb_int in_half = RB_SELECT(x < 0.0F, 128 - in_quadrant, in_quadrant);
  return RB_SELECT(y < 0.0F, -in_half, in_half) & 255;
}

// Rounds a share of 0 to 1 to a byte.
RB_FUNCTION rb_int rb_level(rb_real share) {
  return rb_truncate(rb_min(rb_max(share, 0.0F), 1.0F) * 255.0F + 0.5F);
}

RB_FUNCTION rb_real rb_dot(rb_vector a, rb_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

RB_FUNCTION rb_real rb_largest(rb_real a, rb_real b, rb_real c) { return rb_max(rb_max(a, b), c); }

// One light as it reaches one place.
typedef struct rb_ray {
  rb_vector toward;  // A unit vector.
  rb_real share;     // Of the light's colour.
} rb_ray;

RB_FUNCTION rb_ray rb_ray_of(const rb_light* light, rb_vector position) {
  const rb_vector vector = {light->vector[0], light->vector[1], light->vector[2]};
  const rb_ray distant = {vector, 1.0F};
  if (light->is_point == 0) return distant;
  const rb_vector way = {vector.x - position.x, vector.y - position.y, vector.z - position.z};
  const rb_real squared = rb_dot(way, way);
  const rb_real scale = 1.0F / rb_sqrt(rb_max(squared, 0x1p-100F));
  const rb_ray nearby = {{way.x * scale, way.y * scale, way.z * scale},
                         1.0F / (1.0F + squared * light->inverse_range_squared)};
  return nearby;
}

// Along the texture's azimuths 0 and 64, and along the normal.
RB_FUNCTION rb_vector rb_in_tangent_space(const rb_material* material, const rb_frame* frame,
                                          rb_vector vector) {
  const rb_vector turned = {rb_dot(vector, frame->tangent) * material->axes[0],
                            rb_dot(vector, frame->bitangent) * material->axes[1],
                            rb_dot(vector, frame->normal)};
  return turned;
}

// The other recipes are the vendor's. They hide seams by holding K1 and K2 still, and leave the
// smooth part of the light to the base pass.
RB_FUNCTION int rb_bumps_carry_all_light(rb_recipe recipe) {
  return recipe == RB_TRUE_LIGHT || recipe == RB_MULTIPLY ? 1 : 0;
}

// K1, K2, K3 and Q, from the top byte down. `light` is in tangent space, and as long as it is
// bright. A light below the horizon counts as on it.
RB_FUNCTION rb_word rb_word_for(rb_recipe recipe, const rb_lighting* lighting, rb_vector light) {
  const rb_real strength = rb_max(rb_sqrt(rb_dot(light, light)), 0x1p-20F);
  rb_real across =
      RB_SELECT(light.z > 0.0F, rb_sqrt(light.x * light.x + light.y * light.y), strength);
  if (lighting->fades_at_night != 0 && recipe != RB_ONE_WORD)
    across = rb_min(rb_max(across + 4.0F * light.z, 0.0F), across);
  const rb_int q = rb_azimuth(light.x, light.y);
  if (rb_bumps_carry_all_light(recipe) != 0)
    return rb_pack(rb_level(lighting->ambient), rb_level(light.z), rb_level(across), q);
  const rb_int cosine = rb_level(across / strength);
  if (recipe == RB_TRANSLUCENT) return rb_pack(128, 0, cosine, (q + 128) & 255);
  if (recipe == RB_HIGHLIGHT) return rb_pack(0, 0, 255 - cosine, q);
  return rb_pack(0, 255, cosine, q);
}

// The offset colour of the bump pass. The chip reads only that of a triangle's third vertex. It
// takes one light, so several are summed as vectors.
RB_FUNCTION rb_word rb_light_word(rb_recipe recipe, const rb_lighting* lighting,
                                  const rb_material* material, const rb_frame* frame) {
  rb_vector sum = {0.0F, 0.0F, 0.0F};
  for (int i = 0; i < lighting->count; ++i) {
    const float* colour = lighting->lights[i].colour;
    const rb_ray ray = rb_ray_of(&lighting->lights[i], frame->position);
    const rb_real strength = rb_largest(colour[0], colour[1], colour[2]) * ray.share;
    sum.x = sum.x + ray.toward.x * strength;
    sum.y = sum.y + ray.toward.y * strength;
    sum.z = sum.z + ray.toward.z * strength;
  }
  return rb_word_for(recipe, lighting, rb_in_tangent_space(material, frame, sum));
}

// The one light word of a whole object, from the first light and the mean frame of its front.
RB_FUNCTION rb_word rb_object_word(const rb_lighting* lighting, const rb_material* material,
                                   const rb_frame* mean) {
  const rb_ray ray = rb_ray_of(&lighting->lights[0], mean->position);
  return rb_word_for(RB_ONE_WORD, lighting, rb_in_tangent_space(material, mean, ray.toward));
}

// Red, green and blue of the ambient and diffuse light, without bumps.
RB_FUNCTION rb_vector rb_smooth_light(const rb_lighting* lighting, const rb_frame* frame) {
  rb_vector sum = {lighting->ambient, lighting->ambient, lighting->ambient};
  for (int i = 0; i < lighting->count; ++i) {
    const float* colour = lighting->lights[i].colour;
    const rb_ray ray = rb_ray_of(&lighting->lights[i], frame->position);
    const rb_real share = rb_max(rb_dot(ray.toward, frame->normal), 0.0F) * ray.share;
    sum.x = rb_min(sum.x + share * colour[0], 1.0F);
    sum.y = rb_min(sum.y + share * colour[1], 1.0F);
    sum.z = rb_min(sum.z + share * colour[2], 1.0F);
  }
  return sum;
}

RB_FUNCTION rb_word rb_tinted(const rb_material* material, rb_vector colour) {
  return rb_pack(255, rb_level(colour.x * material->tint[0]),
                 rb_level(colour.y * material->tint[1]), rb_level(colour.z * material->tint[2]));
}

// The lights' colours summed, at full brightness. The bump unit gives only grey.
RB_FUNCTION rb_word rb_object_colour(const rb_lighting* lighting, const rb_material* material) {
  rb_vector sum = {lighting->ambient, lighting->ambient, lighting->ambient};
  for (int i = 0; i < lighting->count; ++i) {
    sum.x = sum.x + lighting->lights[i].colour[0];
    sum.y = sum.y + lighting->lights[i].colour[1];
    sum.z = sum.z + lighting->lights[i].colour[2];
  }
  const rb_real largest = rb_max(rb_largest(sum.x, sum.y, sum.z), 1e-6F);
  const rb_vector hue = {sum.x / largest, sum.y / largest, sum.z / largest};
  return rb_tinted(material, hue);
}

// The colour of the base pass.
RB_FUNCTION rb_word rb_base_colour(rb_recipe recipe, const rb_lighting* lighting,
                                   const rb_material* material, const rb_frame* frame) {
  if (rb_bumps_carry_all_light(recipe) != 0) return rb_object_colour(lighting, material);
  return rb_tinted(material, rb_smooth_light(lighting, frame));
}

// The colour of the bump pass. In the highlight recipe, it lifts the brightest parts to white.
RB_FUNCTION rb_word rb_bump_colour(rb_recipe recipe, const rb_lighting* lighting,
                                   const rb_frame* frame) {
  if (recipe == RB_MULTIPLY) return 0;
  if (recipe == RB_TRANSLUCENT) return RB_VEIL;
  if (recipe != RB_HIGHLIGHT) return RB_BLACK;
  const rb_int none = 0;
  const rb_int excess = rb_level(rb_smooth_light(lighting, frame).y) - 230;
  const rb_int grey = RB_SELECT(excess > 0, 6 * excess, none);
  return rb_pack(255, grey, grey, grey);
}

// NOLINTEND(modernize-*, readability-identifier-naming, bugprone-incorrect-roundings)
#endif
