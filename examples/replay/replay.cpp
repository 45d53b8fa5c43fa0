// Draws a trace on a chip's device with retrobump::chips alone, as an emulator's test would:
//   replay TRACE [BACK-END] > dump
// The dump has a little-endian 0xAARRGGBB for each pixel, as `retrobump diff --raw 8888` reads.
#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "hwmodels/g400/trace.hpp"
#include "hwmodels/geforce2/trace.hpp"
#include "hwmodels/geforce3/trace.hpp"
#include "hwmodels/pvr2/trace.hpp"
#include "hwmodels/voodoo/trace.hpp"
#include "raster/error.hpp"

using namespace retrobump;

namespace {

// An emulator would fill in the state and the draws from its own registers.
template <class Trace, class Device>
void draw(TraceReader& reader, Rasterizer& rasterizer, Frame& frame) {
  const Trace trace(reader);
  Device().draw(trace.state, trace.draws, rasterizer, frame);
}

// A device's switches are members of its state.
void draw_pvr2(TraceReader& reader, Rasterizer& rasterizer, Frame& frame) {
  pvr2::Trace trace(reader);
  if (std::erase(reader.switches, "light=gouraud") > 0)
    trace.state.variant.light = pvr2::LightMode::gouraud;
  pvr2::Device().draw(trace.state, trace.draws, rasterizer, frame);
}

Frame replay(TraceReader reader, const RasterOptions& options) {
  Rasterizer rasterizer(options);
  Frame frame;
  const auto is = [&](std::string_view format) { return TraceReader(reader).accept(format); };
  if (is(pvr2::kTraceFormat)) {
    draw_pvr2(reader, rasterizer, frame);
  } else if (is(geforce2::kTraceFormat)) {
    draw<geforce2::Trace, geforce2::Device>(reader, rasterizer, frame);
  } else if (is(geforce3::kTraceFormat)) {
    draw<geforce3::Trace, geforce3::Device>(reader, rasterizer, frame);
  } else if (is(g400::kTraceFormat)) {
    draw<g400::Trace, g400::Device>(reader, rasterizer, frame);
  } else {
    voodoo::Trace(reader).replay(rasterizer, frame);
  }
  if (!reader.switches.empty()) throw Error("this example cannot set " + reader.switches[0]);
  return frame;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw Error("give a trace, and a back end if you like");
  const std::ifstream file(argv[1], std::ios::binary);
  if (!file) throw Error(std::string("cannot read ") + argv[1]);
  std::ostringstream text;
  text << file.rdbuf();

  RasterOptions options;
  if (argc > 2) options.backend = backend_named(argv[2]);
  const Image<Argb> picture = replay(TraceReader(text.view(), argv[1]), options).to_image();
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);  // or each byte of 10 becomes two
#endif
  std::cout.write(reinterpret_cast<const char*>(picture.pixels.data()),
                  static_cast<std::streamsize>(picture.pixels.size() * sizeof(Argb)));
  return std::cout.flush() ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << "replay: " << error.what() << '\n';
  return 2;
}
