#include <fmt/core.h>

#include <algorithm>

#include "lab/debate/conclusions.hpp"

namespace retrobump::lab {
namespace {

constexpr const char* kMcTaggart = "McTaggart";
constexpr const char* kBeets = "Kristof Beets";
constexpr const char* kOurConstruction =
    " This tests our construction of his proposal; no such chip is known.";
constexpr const char* kNoBentEdge =
    "This scene shows no smooth edge between two faces that meet at an angle";

Verdict verdict_of(bool can_be_tested, bool holds) {
  return !can_be_tested ? Verdict::untested : holds ? Verdict::holds : Verdict::fails;
}

/// What a trial reads where no seam can be.
double floor_of(const Findings& found, const std::string& trial) {
  return std::max(found.seams_of(trial).noise_floor, found.mean_step(kControl.name));
}

std::string step_in_words(const Findings& found, const std::string& trial) {
  if (!found.can_test_seams()) return fmt::format("{}, so no seam could arise.", kNoBentEdge);
  const Seams& seams = found.seams_of(trial);
  return fmt::format(
      "The mean step is {:.2f} levels, and {:.2f} between faces that meet at an angle. The noise "
      "floor is {:.2f}, and the control, Blinn's method, reads {:.2f}.",
      seams.smooth.mean, seams.creased.mean, seams.noise_floor, found.mean_step(kControl.name));
}

Claim flat_gives_seams(const Findings& found) {
  const std::vector<std::string> ways{kFace.name, kThirdVertex.name, "flat-average"};
  const auto seamed =
      std::ranges::count_if(ways, [&](const std::string& way) { return has_seams(found, way); });
  Claim claim{kMcTaggart,
              "One base normal for each polygon gives seams at the polygons' edges.",
              verdict_of(found.can_test_seams(), seamed > 0),
              true,
              step_in_words(found, kFace.name),
              {{"face", found.mean_step(ways[0])},
               {"vertex", found.mean_step(ways[1])},
               {"average", found.mean_step(ways[2])}},
              ways};
  if (claim.verdict == Verdict::holds && seamed < std::ssize(ways)) claim.verdict = Verdict::partly;
  if (found.can_test_seams()) {
    claim.finding += fmt::format(
        " That is with the face's own normal. A program that sends a light word with every vertex "
        "gets the third one's, and a step of {:.1f}. One that sends the mean of the three gets "
        "{:.1f}.",
        claim.numbers["vertex"], claim.numbers["average"]);
  }
  return claim;
}

Claim has_no_seams(const Findings& found, const Contender& contender, const char* who,
                   const char* text, const char* remark = "") {
  const Seams& seams = found.seams_of(contender.name);
  return {who,
          text,
          verdict_of(found.can_test_seams(), !has_seams(found, contender.name)),
          true,
          step_in_words(found, contender.name) + remark,
          {{"mean_step", seams.smooth.mean},
           {"max_step", seams.smooth.largest},
           {"noise_floor", seams.noise_floor}},
          {contender.name, kControl.name}};
}

Claim level_equals_gouraud(const Findings& found) {
  const PictureError error = found.level_against_gouraud;
  return {kBeets,
          "With no bumps, an interpolated base normal is plain Gouraud shading.",
          verdict_of(true, error.mean < kThreshold),
          true,
          fmt::format("The two pictures differ by {:.2f} levels on average.{}", error.mean,
                      kOurConstruction),
          {{"mean_error", error.mean}, {"max_error", error.largest}},
          {"level-gouraud", "level-plain"}};
}

Claim maps_must_meet(const Findings& found) {
  const Steps cut = found.seams_of("cut-maps").uv_seams;
  const double whole = found.mean_step(kProposed.name);
  const bool can_be_tested = found.has_bumps && found.can_test_seams() && cut.edges > 0;
  const bool is_cut_seen = cut.mean - floor_of(found, "cut-maps") >= kThreshold;
  return {kBeets,
          "It stays seamless only where the polygons' bump maps meet.",
          verdict_of(can_be_tested, is_cut_seen && !has_seams(found, kProposed.name)),
          true,
          can_be_tested
              ? fmt::format("With the map cut and shifted between polygons, the mean step at the "
                            "cuts is {:.1f} levels, against {:.2f} where it is whole.{}",
                            cut.mean, whole, kOurConstruction)
              : "This needs a scene with bumps, and with smooth edges between faces that meet at "
                "an angle.",
          {{"cut", cut.mean}, {"whole", whole}},
          {"cut-maps", kProposed.name}};
}

Claim emboss_costs(const Findings& found) {
  Claim claim{kBeets, "Emboss costs three passes and a subtractive blend.", Verdict::fails, false,
              "This is counted from our own recipes, and not measured: 3Dfx's recipe was not "
              "found. A pass draws the mesh once. "};
  for (const auto& [recipe, trial] :
       {std::pair{"A", "emboss-a"}, {"B", kEmboss.name}, {"C", "emboss-c"}, {"D", "emboss-d"}}) {
    const Cost cost = found.trials.at(trial).cost;
    claim.finding += fmt::format("Recipe {} takes {} {} and {} texture reads. ", recipe,
                                 cost.passes, cost.passes == 1 ? "pass" : "passes", cost.fetches);
    claim.numbers[fmt::format("passes_{}", recipe)] = cost.passes;
    claim.numbers[fmt::format("fetches_{}", recipe)] = cost.fetches;
    claim.figures.emplace_back(trial);
  }
  claim.finding +=
      "B is the one shown elsewhere on this page, and only A runs on one texture unit. The Voodoo "
      "has no subtractive blend: the recipes add an inverted map, or subtract in the texture unit.";
  if (claim.numbers.at("passes_A") == 3) claim.verdict = Verdict::partly;
  return claim;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::holds: return "holds";
    case Verdict::partly: return "partly holds";
    case Verdict::fails: return "does not hold";
    default: return "cannot be tested on this scene";
  }
}

bool has_seams(const Findings& findings, const std::string& trial) {
  const Seams& seams = findings.seams_of(trial);
  return std::max(seams.smooth.mean, seams.creased.mean) - floor_of(findings, trial) >= kThreshold;
}

std::vector<Claim> judge_claims(const Findings& findings) {
  return {flat_gives_seams(findings),
          has_no_seams(findings, kEmboss, kMcTaggart,
                       "Emboss interpolates its shift, and so shows no seams."),
          has_no_seams(findings, kProposed, kBeets,
                       "Interpolating the base normal removes the seams.", kOurConstruction),
          level_equals_gouraud(findings),
          maps_must_meet(findings),
          emboss_costs(findings),
          {kBeets, "The shipped chip probably does interpolate.", Verdict::fails, false,
           "This is cited, and not measured here. Published tests by two authors on real "
           "Dreamcasts show that the chip takes the light word of each triangle's third vertex, "
           "even with Gouraud shading on. Nothing is known of the PC part, the Neon 250."}};
}

std::string overall_verdict(const Findings& findings) {
  if (!findings.can_test_seams())
    return fmt::format("{}, so the seams cannot be tested on it.", kNoBentEdge);
  std::string opening =
      !has_seams(findings, kFace.name)
          ? "The faces of this mesh turn so little that even the shipped chip shows no seams."
      : has_seams(findings, kProposed.name) || has_seams(findings, kEmboss.name)
          ? "The shipped chip shows seams, but here its rivals are not free of them."
          : "McTaggart was right about the chip, and Beets about the cure.";
  if (has_seams(findings, kFace.name) && findings.mean_step(kFace.name) < kThreshold) {
    opening += fmt::format(
        " Most of this mesh is flat, so the seams show only where its faces meet at an angle, as "
        "steps of {:.1f} levels.",
        findings.seams_of(kFace.name).creased.mean);
  }
  return fmt::format(
      "{} Brightness steps across an edge by {:.1f} levels of 255 on average with one normal for "
      "each face, by {:.2f} with the vendor's recipe, by {:.2f} with Beets's interpolation (no "
      "such chip is known), and by {:.2f} with emboss. {}",
      opening, findings.mean_step(kFace.name), findings.mean_step(kVendor.name),
      findings.mean_step(kProposed.name), findings.mean_step(kEmboss.name),
      findings.has_bumps
          ? fmt::format("With no bumps at all the first two are {:.1f} and {:.2f}: that much is "
                        "plain faceting.",
                        findings.faceting.at(kFace.name), findings.faceting.at(kVendor.name))
          : "This scene has no bumps, so all of that is plain faceting.");
}

}  // namespace retrobump::lab
