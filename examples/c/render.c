// Draws a scene into this program's own buffer, and prints it as a TGA picture:
//   cc render.c $(pkg-config --cflags --libs retrobump) -o render
//   ./render torus --model voodoo --size 320x240 > torus.tga
#include <retrobump.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

static void print_tga(const unsigned char* rgba, int width, int height) {
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);  // or a byte of 10 would become two
#endif
  // True colour, the two sides, 24 bits a pixel, and rows from the top.
  const unsigned char header[18] = {[2] = 2, [12] = width, width >> 8, height, height >> 8, 24, 32};
  fwrite(header, sizeof header, 1, stdout);
  for (int pixel = 0; pixel < width * height; ++pixel, rgba += 4)
    printf("%c%c%c", rgba[2], rgba[1], rgba[0]);
}

int main(int argc, char** argv) {
  (void)argc;
  retrobump_error error = {"out of memory"};
  retrobump_renderer* renderer = NULL;
  retrobump_status status = retrobump_open_scene((const char* const*)argv + 1, &renderer, &error);

  const int width = retrobump_width(renderer);
  const int height = retrobump_height(renderer);
  const size_t stride = 4 * (size_t)width;
  unsigned char* rgba = NULL;
  if (status == RETROBUMP_OK) {
    rgba = malloc(stride * height);
    status = rgba == NULL
                 ? RETROBUMP_OUT_OF_MEMORY
                 : retrobump_draw(renderer, RETROBUMP_RGBA, rgba, stride, stride * height, &error);
  }

  if (status == RETROBUMP_OK) {
    fputs(retrobump_notes(renderer), stderr);
    print_tga(rgba, width, height);
  } else {
    fprintf(stderr, "render: %s\n", error.message);
  }
  free(rgba);
  retrobump_close(renderer);
  return status == RETROBUMP_OK && fflush(stdout) == 0 ? 0 : 2;
}
