// Takes the hidden fragments of opaque surfaces out of a tile before anything is shaded. What is
// left seldom overlaps, and so can be drawn by fused programs.
#pragma once

#include <span>

#include "raster/program/program_runner.hpp"
#include "raster/walk/buried_spans.hpp"

namespace retrobump {

class Occlusion {
 public:
  explicit Occlusion(const WalkerKernels& kernels) : kernels_(kernels) {}

  /// `coverages` are all that is drawn in the runner's tile, and have one Opacity and a program
  /// each in `nearness`. Where the nearest fragments of a pixel tie, all of its fragments stay.
  /// So do all where removing them would not pay, which it nearly always does if passes
  /// `would_fuse`.
  void remove_hidden(std::span<Coverage> coverages, std::span<const Program* const> nearness,
                     bool would_fuse, ProgramRunner& runner);

 private:
  void select_contested_spans(const Coverage& coverage);
  void trim(Coverage& coverage);

  WalkerKernels kernels_;
  BuriedSpans buried_;
  Nearest nearest_{};
  Coverage scratch_;
};

}  // namespace retrobump
