#include "hwmodels/trace/trace_size.hpp"

#include "formats/files.hpp"
#include "raster/error.hpp"

namespace retrobump {

void check_trace_size(std::size_t bytes) {
  if (bytes > kMaxFileBytes)
    throw Error("the trace would pass the limit of 1 GiB; use fewer triangles, lights or pixels");
}

void TraceForecast::add(std::span<const Triangle> triangles,
                        FunctionRef<std::size_t(const Triangle&)> bytes_of) {
  // Uneven steps follow no pattern in a mesh.
  for (; next_ < triangles.size(); next_ += 1 + random_() % (2 * kMeanStep - 1)) {
    sampled_bytes_ += bytes_of(triangles[next_]);
    check_trace_size(sampled_bytes_ * (kMeanStep - kMargin));
  }
  next_ -= triangles.size();
}

}  // namespace retrobump
