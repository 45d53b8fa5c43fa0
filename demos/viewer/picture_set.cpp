#include "demos/viewer/picture_set.hpp"

#include <algorithm>
#include <cmath>

#include "demos/viewer/overlays.hpp"
#include "lab/compare/sheet.hpp"

namespace retrobump::viewer {

void PictureSet::update(const State& state, const Conditions& conditions) {
  if (!conditions.has_framing_of(conditions_) ||
      !(conditions.overlays.edges || conditions.overlays.seams))
    gauge_.reset();
  // A picture that is out of sight would keep an old scene and its converted maps alive.
  if (conditions.subject != conditions_.subject) models_.clear();
  conditions_ = conditions;
  if (!gauge_ && conditions.subject.scene &&
      (conditions.overlays.edges || conditions.overlays.seams))
    gauge_.emplace(*conditions.subject.scene, conditions.view, conditions.size, rasterizer_);

  models_.resize(state.models.size());
  for (const std::size_t model : state.shown()) {
    ModelPicture& kept = models_[model];
    if (!kept.update(state.models[model], conditions, gauge_ ? &*gauge_ : nullptr, rasterizer_))
      continue;
    kept.picture.serial = ++serials_;
    comparison_.reset();
  }
  if (state.arrangement != Arrangement::difference) {
    comparison_.reset();
  } else if (!comparison_) {
    compare(conditions);
  }

  ModelPicture& chosen = models_[state.chosen];
  if (!state.pixel || !chosen.picture.failure.empty() ||
      chosen.picture.drawn.size != conditions.size) {
    report_.reset();
  } else if (const std::pair asked{chosen.picture.serial, *state.pixel};
             !report_ || asked != reported_) {
    report_ = chosen.report_on(*state.pixel);
    reported_ = asked;
  }
}

// Alpha is left out, since a screen never showed it.
void PictureSet::compare(const Conditions& conditions) {
  const auto colours_of = [&](std::size_t model) {
    return map_pixels(picture(model).drawn, [](Argb colour) { return colour | 0xff000000; });
  };
  const lab::Difference difference = lab::difference_between(colours_of(0), colours_of(1));
  comparison_ = {{.drawn = lab::heat_map(difference), .serial = ++serials_},
                 difference.differing_pixels,
                 difference.max_error()};
  if (gauge_ && conditions.overlays.edges)
    paint_edges(comparison_->heat.painted = comparison_->heat.drawn, gauge_->edges());
}

Image<Argb> PictureSet::draw_chosen(const State& state) {
  return models_[state.chosen].draw_whole(state.size, rasterizer_);
}

std::string PictureSet::trace_chosen(const State& state) {
  return models_[state.chosen].trace(state.size, rasterizer_);
}

Image<Argb> PictureSet::compose(const State& state) const {
  if (state.arrangement == Arrangement::single || state.arrangement == Arrangement::difference)
    return in_pane(state.chosen).shown();
  std::vector<lab::Panel> panels;
  for (const std::size_t model : state.shown()) {
    const Picture& each = picture(model);
    const Settings& settings = state.models[model];
    // A readable name tells of a way to map bumps, which a trace may not use.
    panels.push_back({state.is_trace ? settings.caption() : settings.readable_caption(each.passes),
                      each.shown()});
  }
  if (state.arrangement == Arrangement::wipe)
    return lab::lay_out_wipe(panels[0], panels[1], state.wipe_column());
  return lab::lay_out({panels}, static_cast<int>(std::ceil(std::sqrt(panels.size()))));
}

}  // namespace retrobump::viewer
