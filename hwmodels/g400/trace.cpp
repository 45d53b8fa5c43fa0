#include "hwmodels/g400/trace.hpp"

#include "hwmodels/embm/trace_fields.hpp"

namespace retrobump::g400 {

void bind_fields(TraceFields& fields, FrameState& state, Draw& draw) {
  fields.choice("target", state.target,
                {"rgb565-dither", "rgb565", "rgb555-dither", "rgb555", "argb8888"});
  fields.hex("clear", state.clear_colour);
  fields.end_of_frame_state();

  fields.choice("cull", draw.cull, {"none", "clockwise", "counterclockwise"});
  for (const Channel channel : {kRed, kGreen, kBlue, kAlpha})
    fields.attribute(std::string("diffuse.") + "bgra"[channel], draw.diffuse[channel]);
  embm::bind_colour_stage(fields, "base", draw.base);
  embm::bind_bump_stage(fields, draw.bump);
  fields.flag("bump.trilinear", draw.bump.is_trilinear);
  embm::bind_colour_stage(fields, "env", draw.environment);
  const auto bind_test = [&](const std::string& name, DepthMode& mode) {
    using enum DepthMode;
    fields.choice(
        name, mode,
        {"always", "equal", "not-equal", "less", "less-equal", "greater", "greater-equal"},
        {always, equal, not_equal, less, less_equal, greater, greater_equal});
  };
  bind_test("alpha-test", draw.alpha_mode);
  fields.integer("alpha-reference", draw.alpha_reference, 0, 255);
  bind_test("depth-test", draw.depth_mode);
  fields.flag("write-depth", draw.writes_depth);
  std::vector<std::string_view> factors{"zero",
                                        "one",
                                        "other-colour",
                                        "inverse-other-colour",
                                        "source-alpha",
                                        "inverse-source-alpha",
                                        "destination-alpha",
                                        "inverse-destination-alpha"};
  fields.choice("blend.destination", draw.destination_factor, factors);
  factors.emplace_back("source-alpha-saturate");
  fields.choice("blend.source", draw.source_factor, factors);
}

}  // namespace retrobump::g400
