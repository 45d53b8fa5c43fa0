#include "hwmodels/g400/trace.hpp"

namespace retrobump::g400 {
namespace {

void bind_stage(TraceFields& fields, const std::string& name, TextureStage& stage,
                TextureKind kind) {
  fields.texture(name, stage.texture, kind);
  fields.sampler(name, stage.sampler);
  fields.attribute(name + ".u", stage.u);
  fields.attribute(name + ".v", stage.v);
}

void bind_colour_stage(TraceFields& fields, const std::string& name, ColourStage& stage) {
  const std::vector<std::string_view> operations{"texel",       "current",     "modulate",
                                                 "modulate-2x", "modulate-4x", "add",
                                                 "subtract",    "add-signed"};
  bind_stage(fields, name, stage, TextureKind::colour);
  fields.flag(name + ".trilinear", stage.is_trilinear);
  fields.choice(name + ".colour", stage.colour_operation, operations);
  fields.choice(name + ".alpha", stage.alpha_operation, operations);
}

}  // namespace

void bind_bump_fields(TraceFields& fields, BumpStage& bump) {
  bind_stage(fields, "bump", bump, TextureKind::bump);
  fields.real("bump.m00", bump.matrix.m00);
  fields.real("bump.m01", bump.matrix.m01);
  fields.real("bump.m10", bump.matrix.m10);
  fields.real("bump.m11", bump.matrix.m11);
  fields.flag("bump.luminance", bump.has_luminance);
  fields.real("bump.lscale", bump.luminance.scale);
  fields.real("bump.loffset", bump.luminance.offset);
}

void bind_fields(TraceFields& fields, FrameState& state, Draw& draw) {
  fields.choice("target", state.target,
                {"rgb565-dither", "rgb565", "rgb555-dither", "rgb555", "argb8888"});
  fields.hex("clear", state.clear_colour);
  fields.end_of_frame_state();

  fields.choice("cull", draw.cull, {"none", "clockwise", "counterclockwise"});
  for (const Channel channel : {kRed, kGreen, kBlue, kAlpha})
    fields.attribute(std::string("diffuse.") + "bgra"[channel], draw.diffuse[channel]);
  bind_colour_stage(fields, "base", draw.base);
  bind_bump_fields(fields, draw.bump);
  fields.flag("bump.trilinear", draw.bump.is_trilinear);
  bind_colour_stage(fields, "env", draw.environment);
  using enum DepthMode;
  fields.choice("depth-test", draw.depth_mode,
                {"always", "equal", "not-equal", "less", "less-equal", "greater", "greater-equal"},
                {always, equal, not_equal, less, less_equal, greater, greater_equal});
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
