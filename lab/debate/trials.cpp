// The scene as each contender draws it, and the seams in those pictures.
#include <fmt/core.h>

#include <algorithm>

#include "hwmodels/provenance.hpp"
#include "lab/compare/sheet.hpp"
#include "lab/debate/sweeps.hpp"

namespace retrobump::lab {
namespace {

constexpr std::array kOthers{
    kThirdVertex,
    kControl,
    Contender{"flat-average", "pvr2-flat:normal=average", "The mean of three lights"},
    Contender{"bytes", "pvr2-flat:light=bytes", "Bytes interpolated"},
    Contender{"standard-face", "pvr2-flat:standard:normal=face",
              "The vendor's recipe, from face normals"},
    Contender{"translucent", "pvr2-flat:translucent", "The vendor's translucent recipe"},
    Contender{"one-word", "pvr2-flat:one-word", "One light word for the object"},
    Contender{"emboss-a", "voodoo:a", "Emboss, recipe A"},
    Contender{"emboss-c", "voodoo:c", "Emboss, recipe C"},
    Contender{"emboss-d", "voodoo:d", "Emboss, recipe D"}};

constexpr Contender kLevelProposed{"level-gouraud", "pvr2-gouraud:output=argb8888",
                                   "Beets's interpolation, with no bumps"};
/// With no bumps, the vendor's recipe is the chip's ordinary Gouraud shading.
constexpr Contender kLevelPlain{"level-plain", "pvr2-flat:standard:output=argb8888",
                                "Plain Gouraud shading"};
constexpr Contender kCutMaps{"cut-maps", kProposed.label,
                             "Beets's interpolation, with the map cut"};

/// Pairs of triangles read the maps from three places in turn.
Scene with_maps_cut(Scene scene) {
  for (Object& object : scene.objects) {
    object.mesh = with_separate_faces(object.mesh);
    for (std::size_t index = 0; Vertex & vertex : object.mesh.vertices) {
      const float shift = 0.13F * static_cast<float>(index++ / 6 % 3);
      vertex.u += shift;
      vertex.v += shift;
    }
  }
  return scene;
}

/// A contender's places in the findings.
class Entry {
 public:
  Entry(Experiment& experiment, const Contender& contender, const Words& changes = {})
      : experiment_(&experiment),
        settings_(experiment.settings(contender.label)),
        trial(experiment.findings.trials[contender.name] = {contender.label,
                                                            std::string(settings_.caveat())}),
        figure(experiment.findings.figures[contender.name] = {
                   .title = experiment.title_of(contender),
                   .command = experiment.command("render", settings_, changes,
                                                 fmt::format("{}.png", contender.name)),
                   .source = FigureSource{with_changes(experiment.run.scene_words, changes),
                                          contender.label}}) {}

  /// Returns the picture.
  Image<Argb> fill(const Scene& scene, const SeamGauge& gauge, EdgeVisitor visit = kNoVisit) const {
    const auto renderer = settings_.prepare(scene);
    Image<Argb> picture = experiment_->draw(*renderer, {scene.view, experiment_->run.size});
    figure.png = encode_png(picture, provenance({&settings_, 1}, scene.name));
    trial.cost = renderer->cost;
    SeamProbe probe(scene, settings_, scene.materials);
    trial.seams = gauge.measure_each(probe, scene.view, visit);
    figure.step = trial.seams.smooth.mean;
    return picture;
  }

  [[nodiscard]] const Settings& settings() const { return settings_; }

 private:
  const Experiment* experiment_;
  Settings settings_;

 public:
  Trial& trial;
  Figure& figure;
};

constexpr Size kCloseUp{64, 48};
constexpr int kCloseUpZoom = 8;

Rect close_up_about(glm::ivec2 middle, Size frame) {
  const glm::ivec2 whole(frame.width, frame.height);
  const glm::ivec2 sides = glm::min(glm::ivec2(kCloseUp.width, kCloseUp.height), whole);
  const glm::ivec2 corner = glm::clamp(middle - sides / 2, glm::ivec2(0), whole - sides);
  return {corner.x, corner.y, corner.x + sides.x, corner.y + sides.y};
}

/// The middle of a long edge that steps both with face normals and with the vendor's recipe. Their
/// steps are in the order of the gauge's edges.
glm::ivec2 telling_place(const Experiment& experiment, std::span<const double> face_steps,
                         std::span<const double> vendor_steps) {
  glm::ivec2 place(experiment.run.size.width / 2, experiment.run.size.height / 2);
  double best = 0;
  std::size_t index = 0;
  for (const std::vector<SeenEdge>& edges : experiment.gauge.edges()) {
    for (const SeenEdge& edge : edges) {
      const double score = std::min<float>(edge.length, kCloseUp.height) *
                           (kThreshold + face_steps[index]) * (kThreshold + vendor_steps[index]);
      ++index;
      if (edge.kind != EdgeKind::smooth || score <= best) continue;
      best = score;
      place = edge.points[edge.points.size() / 2].pixel;
    }
  }
  return place;
}

/// The four leading pictures, and one edge of each enlarged.
void plan_leads(Experiment& experiment) {
  std::vector<Entry> entries;
  std::vector<Figure*> close_ups;
  for (const Contender& lead : kLeads) {
    entries.emplace_back(experiment, lead);
    close_ups.push_back(&experiment.findings.figures[fmt::format("edge-{}", lead.name)]);
  }
  experiment.tasks.emplace_back([&experiment, entries, close_ups] {
    std::array<Image<Argb>, kLeads.size()> pictures;
    std::map<std::string, std::vector<double>> steps;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      std::vector<double>& own = steps[kLeads[i].name];
      pictures[i] =
          entries[i].fill(experiment.run.scene, experiment.gauge,
                          [&](const SeenEdge& /*edge*/, double step) { own.push_back(step); });
    }
    const Rect area = close_up_about(
        telling_place(experiment, steps[kFace.name], steps[kVendor.name]), experiment.run.size);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      *close_ups[i] = {
          .title = entries[i].figure.title,
          .remark = fmt::format("From pixel {},{} of {}.png, {} times.", area.left, area.top,
                                kLeads[i].name, kCloseUpZoom),
          .source = FigureSource{experiment.run.scene_words, kLeads[i].label, area},
          .png = encode_png(magnify(pictures[i], area, kCloseUpZoom),
                            provenance({&entries[i].settings(), 1}, experiment.run.scene.name))};
    }
  });
}

void plan_variations(Experiment& experiment) {
  Findings& found = experiment.findings;
  const Scene& scene = experiment.run.scene;
  // The chip's one grey light cannot stand for several or for a coloured one, interpolated or not.
  constexpr double kPlainElevation = 50;
  const std::vector<Light>& lights = scene.view.lights;
  const bool is_relit = lights.size() > 1 || lights[0].colour != glm::vec3(lights[0].colour.r);
  Words changes = is_relit ? words_for_light(kPlainElevation) : Words();
  changes.insert(changes.end(), {"--strength", "0"});
  experiment.tasks.emplace_back([&, is_relit, proposed = Entry(experiment, kLevelProposed, changes),
                                 plain = Entry(experiment, kLevelPlain, changes)] {
    Scene level = experiment.level;
    if (is_relit) level.view = lit_from(level.view, kPlainElevation);
    found.level_against_gouraud =
        error_between(proposed.fill(level, experiment.gauge), plain.fill(level, experiment.gauge));
  });
  experiment.tasks.emplace_back([&, entry = Entry(experiment, kCutMaps)] {
    const Scene cut = with_maps_cut(scene);
    entry.fill(cut, experiment.gauge_for(cut));
    entry.figure.remark =
        fmt::format("Mean step {:.2f} at the cuts.", entry.trial.seams.uv_seams.mean);
    entry.figure.step.reset();
    entry.figure.command.clear();
    entry.figure.source.reset();
  });
  experiment.tasks.emplace_back([&] {
    found.bytes_against_vector =
        error_between(experiment.draw(scene, "pvr2-flat:light=bytes:output=argb8888"),
                      experiment.draw(scene, "pvr2-gouraud:output=argb8888"));
  });
}

}  // namespace

void plan_trials(Experiment& experiment) {
  plan_leads(experiment);
  for (const Contender& other : kOthers) {
    experiment.tasks.emplace_back([&experiment, entry = Entry(experiment, other)] {
      entry.fill(experiment.run.scene, experiment.gauge);
    });
  }
  plan_variations(experiment);
}

}  // namespace retrobump::lab
