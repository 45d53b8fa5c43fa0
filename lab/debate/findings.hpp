// What the experiment that the 1998 debate lacked has measured. docs/debate.md gives the method.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/compare/picture_error.hpp"
#include "lab/compare/relief_error.hpp"
#include "lab/debate/commands.hpp"
#include "lab/debate/plot.hpp"
#include "lab/seams/seams.hpp"

namespace retrobump::lab {

/// In levels of 255. Every verdict counts a mean difference from here up, and none below it.
inline constexpr double kThreshold = 1;

/// One way of drawing bumps. Its pictures, its lines in the plots and its rows all bear its title.
struct Contender {
  const char* name;   ///< Of its picture's file.
  const char* label;  ///< As Settings::label() gives it.
  const char* title;
  Pen pen;
};

// Okabe and Ito's colours, with dashes as well so that lines which coincide can be told apart.
inline constexpr Contender kFace{
    "flat-face", "pvr2-flat:normal=face", "One normal for each face", {"#d55e00"}};
inline constexpr Contender kVendor{
    "standard", "pvr2-flat:standard", "The vendor's recipe", {"#e69f00"}};
inline constexpr Contender kProposed{
    "gouraud", "pvr2-gouraud", "Beets's interpolation", {"#0072b2"}};
inline constexpr Contender kEmboss{"emboss", "voodoo", "Emboss", {"#009e73", "7 4"}};
inline constexpr Contender kThirdVertex{
    "flat", "pvr2-flat", "The third vertex's normal", {"#cc79a7", "2 4"}};
inline constexpr Contender kDot3{"dot3", "geforce2", "GeForce 2 Dot3", {"#cc79a7", "2 4"}};
inline constexpr Contender kEmbm{"embm", "g400", "G400 EMBM", {"#56b4e9", "10 3 2 3"}};
/// It lights every pixel from its own normal, so it can have no seam.
inline constexpr Contender kControl{"blinn", "blinn", "Blinn's method", {"#333333", "4 3"}};

/// The four with which the report opens.
inline constexpr std::array kLeads{kFace, kVendor, kProposed, kEmboss};

/// What a page needs to draw a figure for itself.
struct FigureSource {
  Words scene;
  std::string label;
  std::optional<Rect> area;  ///< If the figure shows only a part of that picture.
};

struct Figure {
  std::string title;           ///< With the caveat, if it shows no real chip.
  std::optional<double> step;  ///< The mean, if it was measured in this picture.
  std::string remark;          ///< Anything else that its caption says.
  std::string command;         ///< That remakes it alone; empty if only `debate` does.
  std::optional<FigureSource> source;
  std::string png;
};

/// One model drawing the scene, or a variation of it.
struct Trial {
  std::string label, caveat;
  Seams seams;
  Cost cost;
};

struct Fidelity {
  std::string title;
  ReliefError error;
};

/// All maps are by the name of a file, without its extension.
struct Findings {
  [[nodiscard]] const Seams& seams_of(const std::string& trial) const {
    return trials.at(trial).seams;
  }
  [[nodiscard]] double mean_step(const std::string& trial) const {
    return seams_of(trial).smooth.mean;
  }
  [[nodiscard]] const std::string& title_of(const Contender& contender) const {
    return figures.at(contender.name).title;
  }
  /// Without an edge at which a smooth surface bends, no model could show a seam of its own.
  [[nodiscard]] bool can_test_seams() const { return seams_of(kControl.name).creased.edges > 0; }

  std::string scene;
  std::string command;  ///< That remakes everything.
  std::size_t triangles = 0;
  bool has_bumps = false;
  std::map<std::string, Figure> figures;
  std::map<std::string, Trial> trials;
  std::map<std::string, Plot> plots;
  std::map<std::string, double> faceting;    ///< The mean step with no bumps.
  std::map<std::string, Fidelity> fidelity;  ///< Under the scene's own lights.
  PictureError level_against_gouraud;        ///< kProposed with no bumps, against Gouraud shading.
  PictureError bytes_against_vector;
};

}  // namespace retrobump::lab
