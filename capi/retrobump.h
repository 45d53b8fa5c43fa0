/* retrobump for C, and for any language that can call it. docs/library.md has examples.
 *
 * Nothing here throws, prints or exits. Separate renderers run at once, and threads that share one
 * take turns with it. A renderer still works in the child of a fork(), which waits for the calls
 * that are under way. The caller's locale and floating-point mode are left as they were, and change
 * no result. */
#ifndef RETROBUMP_H
#define RETROBUMP_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum retrobump_status {
  RETROBUMP_OK = 0,
  RETROBUMP_BAD_INPUT = 1,
  RETROBUMP_OUT_OF_MEMORY = 2,
  RETROBUMP_FAILED = 3 /* The system refused something, such as a thread. */
} retrobump_status;

/* A function that fails puts one line here: the cause, then the remedy. The pointer may be null. */
typedef struct retrobump_error {
  char message[1024];
} retrobump_error;

/* Such as "0.2.0". */
const char* retrobump_version(void);

/* A scene or a trace, ready to draw, with threads of its own. */
typedef struct retrobump_renderer retrobump_renderer;

/* `words` are those of `retrobump render` without its output files, and end with a null pointer:
 * {"torus", "--model", "voodoo", "--size", "320x240", NULL}. On failure `*renderer` is null. */
retrobump_status retrobump_open_scene(const char* const* words, retrobump_renderer** renderer,
                                      retrobump_error* error);

/* Runs a trace's text. `words` are null, or any of --set, --simd, --threads and --raster. */
retrobump_status retrobump_open_trace(const char* text, size_t length, const char* const* words,
                                      retrobump_renderer** renderer, retrobump_error* error);

/* These four accept a null renderer. No other thread may be using one that is closed. */
void retrobump_close(retrobump_renderer* renderer);
int retrobump_width(const retrobump_renderer* renderer);
int retrobump_height(const retrobump_renderer* renderer);
/* A line for each thing that was guessed at or left out. It lasts until the renderer is closed. */
const char* retrobump_notes(const retrobump_renderer* renderer);

/* As --light, without converting the scene's maps again: x right, y up, z toward the viewer. */
retrobump_status retrobump_set_light(retrobump_renderer* renderer, float x, float y, float z,
                                     retrobump_error* error);

/* Draws the same scene on another model from now on. `label` is MODEL[:RECIPE][:SWITCH=VALUE]... */
retrobump_status retrobump_set_model(retrobump_renderer* renderer, const char* label,
                                     retrobump_error* error);

/* Each has four bytes a pixel. */
typedef enum retrobump_content {
  RETROBUMP_RGBA = 0,  /* Red, green, blue and alpha, as in the program's PNG. */
  RETROBUMP_WORDS = 1, /* A uint32_t that holds the frame buffer's own word, such as RGB565. */
  RETROBUMP_DEPTH = 2  /* A uint32_t that holds the depth buffer's own word. */
} retrobump_content;

/* Writes rows from the top, `stride` bytes apart, into a buffer of `size` bytes. `content` is a
 * retrobump_content. On failure the buffer is untouched. */
retrobump_status retrobump_draw(retrobump_renderer* renderer, int content, void* buffer,
                                size_t stride, size_t size, retrobump_error* error);

/* Gives back an array that a function below has made. It accepts a null pointer. */
void retrobump_free(void* memory);

/* The first two are the smooth edges, across which any step is the model's doing. */
typedef enum retrobump_edge_kind {
  RETROBUMP_LEVEL_EDGE = 0,   /* Its faces lie in one plane. */
  RETROBUMP_CREASED_EDGE = 1, /* They do not. */
  RETROBUMP_UV_SEAM = 2,      /* The map or its directions jump here. */
  RETROBUMP_HARD_EDGE = 3     /* The mesh gives its faces different normals. */
} retrobump_edge_kind;

/* An edge between two faces that are in view. */
typedef struct retrobump_edge {
  double step;          /* The mean step in brightness across it, in levels of 255. */
  float length;         /* Of the part that is seen, in pixels. */
  float x0, y0, x1, y1; /* The first and the last point that were measured, in the frame. */
  int32_t kind;         /* A retrobump_edge_kind. */
} retrobump_edge;

typedef struct retrobump_steps {
  double mean; /* Each edge counts by its length. */
  double largest;
  size_t edges;
} retrobump_steps;

typedef struct retrobump_seams {
  retrobump_steps smooth, creased, uv_seams, hard_edges;
  double noise_floor;    /* What the same method reads inside a face, where no seam can be. */
  retrobump_edge* edges; /* For retrobump_free. */
  size_t edge_count;
} retrobump_seams;

/* As `retrobump seams`, with the scene's present model and light. */
retrobump_status retrobump_measure_seams(retrobump_renderer* renderer, retrobump_seams* seams,
                                         retrobump_error* error);

/* In levels of 255, over the channels of the pixels that are not black in both pictures. */
typedef struct retrobump_picture_error {
  double mean, root_mean_square;
  int32_t largest;
} retrobump_picture_error;

/* How far the scene's picture is from that of the model `blinn`, as `retrobump compare` reports. */
retrobump_status retrobump_measure_error(retrobump_renderer* renderer,
                                         retrobump_picture_error* result, retrobump_error* error);

/* What a command printed. Both texts are for retrobump_free. */
typedef struct retrobump_outcome {
  char* results;
  char* notes;
  int32_t differs; /* 1 if it found that pictures or values differ, and otherwise 0. */
} retrobump_outcome;

/* Runs any command but `view` inside this process: {"diff", "a.png", "b.png", "--json", NULL}. It
 * writes the files that the words name. On failure `*outcome` is untouched. */
retrobump_status retrobump_run(const char* const* words, retrobump_outcome* outcome,
                               retrobump_error* error);

/* A column of a stage, named as in `retrobump stage`. Set one of the two arrays. */
typedef struct retrobump_input {
  const char* name;
  const int64_t* integers;
  const float* reals;
} retrobump_input;

typedef struct retrobump_output {
  const char* name;
  int64_t* integers;
} retrobump_output;

/* Runs a stage, such as "pvr2/bump", on arrays of `rows` numbers. It needs every input of the stage
 * and ignores others; it fills the outputs asked for. On failure, rows from the bad one on are
 * untouched. */
retrobump_status retrobump_evaluate(const char* stage, size_t rows, const retrobump_input* inputs,
                                    size_t input_count, const retrobump_output* outputs,
                                    size_t output_count, retrobump_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
