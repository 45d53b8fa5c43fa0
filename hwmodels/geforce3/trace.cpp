#include "hwmodels/geforce3/trace.hpp"

#include "hwmodels/g400/trace.hpp"
#include "hwmodels/geforce2/trace.hpp"

namespace retrobump::geforce3 {

void bind_fields(TraceFields& fields, FrameState& state, Draw& draw) {
  geforce2::bind_fields(fields, state, draw);
  g400::bind_bump_fields(fields, draw.bump);
}

}  // namespace retrobump::geforce3
