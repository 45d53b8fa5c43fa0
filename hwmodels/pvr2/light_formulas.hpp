// retrobump_light.h, compiled over the lane types. `export` gives that file to homebrew programs as
// it is, so their light words and ours come from one text.
#pragma once

#include "raster/colour.hpp"
#include "raster/lanes.hpp"

namespace retrobump::pvr2::inline RETROBUMP_BACKEND {

// NOLINTBEGIN(readability-identifier-naming)
using rb_real = F32;
using rb_int = I32;
using rb_word = I32;

inline I32 rb_pack(I32 top, I32 high, I32 low, I32 bottom) {
  return pack_colour(kArgb8888, bottom, low, high, top);
}

#define RB_FUNCTION inline
#define RB_FUNCTION_OF_ANY_REAL template <class rb_real>
#define RB_SELECT select
#define rb_min min
#define rb_max max
#define rb_abs abs
#define rb_sqrt sqrt
#define rb_truncate truncate
// NOLINTEND(readability-identifier-naming)

#include "hwmodels/pvr2/retrobump_light.h"

}  // namespace retrobump::pvr2::inline RETROBUMP_BACKEND
