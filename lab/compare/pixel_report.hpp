// A pixel's history, graded and put into words. `inspect` and the viewer both show this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hwmodels/model.hpp"
#include "raster/program/pixel_history.hpp"

namespace retrobump::lab {

struct GradedStep : HistoryStep {
  /// The numbers, with spaces between them.
  [[nodiscard]] std::string values() const;

  Evidence evidence = Evidence::assumed;
  std::string remark;         ///< The model's own, or the bits in hexadecimal. May be empty.
  bool is_explained = false;  ///< The remark is the model's own.
};

struct PixelReport {
  static constexpr std::string_view kUncovered = "No triangle covers this pixel.";
  static constexpr std::string_view kStoredHeading = "Frame buffer";
  static constexpr std::string_view kGradesCaveat = "the grades are those of the default switches";

  struct Triangle {
    [[nodiscard]] std::string heading() const;

    std::size_t pass;
    std::uint32_t number;
    std::vector<GradedStep> steps;
    std::string own_heading;  ///< The chip's, if it has one.
  };

  /// `frame` is what was drawn while the history was taken, and holds its pixel.
  PixelReport(const PixelHistory& history, const Frame& frame, const Model& model);

  /// All of it, one step to a line.
  [[nodiscard]] std::string text() const;

  std::vector<Triangle> triangles;
  GradedStep stored;
  Argb colour;
};

}  // namespace retrobump::lab
