// Every row and frame of tests/vectors, through the functions that draw.
#include <fstream>
#include <map>
#include <set>

#include "formats/csv.hpp"
#include "formats/files.hpp"
#include "formats/image_file.hpp"
#include "hwmodels/g400/stages.hpp"
#include "hwmodels/geforce2/combiner_states.hpp"
#include "hwmodels/geforce2/units.hpp"
#include "hwmodels/geforce3/stages.hpp"
#include "hwmodels/pvr2/conventions.hpp"
#include "hwmodels/pvr2/units.hpp"
#include "hwmodels/pvr2/video_memory.hpp"
#include "hwmodels/stage_table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

using columns::Evaluation;

/// One row of a file that describes a test rig and not a single stage.
class Row {
 public:
  explicit Row(const CsvReader& table) : table_(&table) {}

  [[nodiscard]] std::string text(std::string_view name) const {
    return std::string(table_->cell(table_->column(name)));
  }
  [[nodiscard]] std::int64_t wide(std::string_view name) const { return std::stoll(text(name)); }
  [[nodiscard]] float real(std::string_view name) const { return std::stof(text(name)); }
  int operator[](std::string_view name) const { return static_cast<int>(wide(name)); }

  void expect(std::string_view name, std::int64_t found) const {
    INFO("line " << table_->line() << ": " << name << " is " << found << ", not " << text(name));
    CHECK(std::abs(found - wide(name)) <= (text("tolerance").empty() ? 0 : wide("tolerance")));
  }
  void expect(std::string_view name, I32 found) const { expect(name, std::int64_t{found.raw}); }

 private:
  const CsvReader* table_;
};

void bump_console(const Row& row) {
  using namespace pvr2;
  const I32 intensity = bump_intensity(
      {row["s"], row["r"]}, {row["k1"], row["k2"], row["k3"], row["q"]}, &kMeasuredTables);
  Evaluation graph;
  const Channels blended = blend(graph, BlendFactor::zero, BlendFactor::source_alpha,
                                 graph.constant_colour(as_unsigned(intensity) << 24 | 0xffffff),
                                 graph.constant_colour(~0U));
  row.expect("out_green6", graph(blended[kGreen]) >> 2);
}

void blend_twice(const Row& row) {
  using namespace geforce2;
  Evaluation graph;
  const auto colour = [&](const std::string& side) -> Channels {
    return {graph.constant(row[side + "_b"]), graph.constant(row[side + "_g"]),
            graph.constant(row[side + "_r"]), graph.constant(row[side + "_a"])};
  };
  Channels first = blend(
      graph,
      {static_cast<BlendFactor>(row["src_factor"]), static_cast<BlendFactor>(row["dst_factor"]),
       static_cast<BlendEquation>(row["equation"]), row["constant"] * 0x01010101U},
      colour("src"), colour("dst"));
  std::swap(first[kRed], first[kBlue]);
  const Channels second =
      blend(graph, {BlendFactor::source_alpha, BlendFactor::inverse_source_alpha}, first,
            graph.constant_colour(0xff000000 | row["screen_grey"] * 0x010101));
  for (const Channel channel : kAllChannels)
    row.expect(std::string("out_") + "bgra"[channel], graph(second[channel]));
}

void filter_1d(const Row& row) {
  const int bias = std::min(row["texel0"], row["texel1"]) < 0 ? 128 : 0;
  const int first = row["texel0"] + bias;
  const int second = row["texel1"] + bias;
  const SpanCoordinate s{(1 << 18) +
                         (row.wide("frac_num") << 19) / row.wide("frac_den")};  // in a texture of 2
  const TexelAddress address = texel_address({1, 0}, {}, 0, s, {1 << 19});
  row.expect("out_value", geforce2::bilinear(Taps::of(first, second, first, second),
                                             address.weight_u, address.weight_v) -
                              bias);
}

embm::BumpMatrix matrix_of(const Row& row) {
  return {row.real("m00"), row.real("m01"), row.real("m10"), row.real("m11")};
}

void driver_lookup(const Row& row) {
  const auto coordinate = [&](const char* name) {
    return to_span_coordinate(row.real(name) / row.real("q"));
  };
  const auto [u, v] =
      g400::perturb(coordinate("s"), coordinate("t"), row["du"], row["dv"], matrix_of(row));
  const Size size{row["size"], row["size"]};
  const Pixel texel = texel_of(
      texel_address(TextureShape::of(size), {Filter::nearest, Wrap::clamp, Wrap::clamp}, 0, u, v),
      size);
  row.expect("out_x", texel.x);
  row.expect("out_y", texel.y);
}

void driver_luminance(const Row& row) {
  const I32 l = g400::decode_bump_texel(g400::BumpFormat::l6v5u5, row["l6"] << 10).l;
  row.expect("out_c", g400::modulate(row["env"], g400::luminance_factor(l, {row.real("lscale"),
                                                                            row.real("loffset")})));
}

void driver_signed_decode(const Row& row) {
  const auto [du, dv, l] =
      g400::decode_bump_texel(static_cast<g400::BumpFormat>(row["format"]), row["texel"]);
  const auto shown = [](I32 value, double one) {
    return std::int64_t{std::lround(255 * (0.5 * value.raw / one + 0.5))};
  };
  row.expect("out_r", shown(du, 128));
  row.expect("out_g", shown(dv, 128));
  row.expect("out_b", shown(l, 255));
}

void g450_trilinear(const Row& row) {
  const LevelOfDetail lod = level_of_detail(row.real("stride"), 2);
  const auto colour = [&](int level) { return row["c" + std::to_string(std::min(level, 2))]; };
  row.expect("out_c", g400::trilinear(colour(lod.whole().raw), colour(lod.whole().raw + 1), lod));
}

/// The NV2A's test used a rectangle texture, whose coordinates are in texels.
Pixel nv2a_texel(const Row& row, int start) {
  const SpanCoordinate at{start << SpanCoordinate::kFractionBits};
  const auto [s, t] = geforce3::perturb(at, at, row["du"], row["dv"], matrix_of(row));
  return {s.whole(), t.whole()};
}

void nv2a_embm_offset(const Row& row) {
  row.expect("out_ds", nv2a_texel(row, 0).x);
  row.expect("out_dt", nv2a_texel(row, 0).y);
}

void nv2a_lookup(const Row& row) {
  const Pixel texel = nv2a_texel(row, 2);
  row.expect("out_g", I32(row["g" + std::to_string(texel.y.raw) + std::to_string(texel.x.raw)]));
}

I32 nv2a_scaled(int texel, int l, embm::Luminance state) {
  return geforce3::apply_luminance(texel,
                                   geforce3::luminance_factor(l, geforce3::LuminanceTerms(state)));
}

void nv2a_luminance(const Row& row) {
  row.expect("out_c", nv2a_scaled(row["env"], row["l"], {row.real("lscale"), row.real("loffset")}));
}

void luminance_blended(const Row& row) {
  const I32 value =
      nv2a_scaled(row["texel"], row["luminance"], {row.real("scale"), row.real("offset")});
  row.expect("out_value",
             geforce2::blend_channel<geforce2::BlendEquation::add>(value, 127, 32, 128));
}

/// For a capture that shows a stage's outputs only through a texture.
std::vector<std::int64_t> outputs_of(const Stage& stage, const Row& row) {
  std::vector<Cell> cells;
  cells.reserve(stage.inputs.size());
  for (const Column& column : stage.inputs)
    cells.push_back(column.is_real ? Cell{.real = row.real(column.name)} : Cell{row[column.name]});
  std::vector<std::int64_t> outputs(stage.outputs.size());
  stage.evaluate(cells, outputs);
  return outputs;
}

void checkerboard(const Row& row) {
  static const Stage stage = registry().find_stage("geforce2/interpolate_coordinate");
  const std::vector<std::int64_t> st = outputs_of(stage, row);
  row.expect("out_parity", (((st[0] + row["shift_s"]) >> 15) + (st[1] >> 15)) & 1);
}

void shaded_cube(const Row& row) {
  static const Stage stage = registry().find_stage("geforce3/dot_cube");
  const std::vector<std::int64_t> at = outputs_of(stage, row);
  const auto texel = [&](int axis) {
    return static_cast<double>(std::min<std::int64_t>(at[1 + axis] >> 14, 63));
  };
  const double d = std::hypot(texel(0) - 31.5, texel(1) - 31.5) / std::hypot(31.5, 31.5);
  const double level =
      255 * std::max({48.0, texel(0), texel(1)}) / 64 * std::min(2 * d, (1 + 2 * d) / 3);
  row.expect("out_face", at[0]);
  row.expect("out_level", static_cast<std::int64_t>(level));
}

const std::map<std::string, void (*)(const Row&)> kRigs{
    {"pvr2/bump_console", bump_console},
    {"geforce2/blend_twice", blend_twice},
    {"geforce2/filter_1d", filter_1d},
    {"g400/driver_lookup", driver_lookup},
    {"g400/driver_luminance", driver_luminance},
    {"g400/driver_signed_decode", driver_signed_decode},
    {"g400/g450_trilinear", g450_trilinear},
    {"geforce2/nv2a_embm_offset", nv2a_embm_offset},
    {"g400/nv2a_lookup", nv2a_lookup},
    {"geforce2/interpolate_coordinate", checkerboard},
    {"geforce3/dot_cube", shaded_cube},
    {"geforce3/luminance_blended", luminance_blended},
    {"g400/nv2a_luminance", nv2a_luminance}};

std::set<fs::path> files_in(const fs::path& folder, const std::set<std::string>& extensions) {
  std::set<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (extensions.contains(entry.path().extension())) files.insert(entry.path());
  }
  return files;
}

std::string stage_of(const std::string& chip, std::string name) {
  if (name == "nv2a_embm_luminance") return "geforce3/luminance";
  if (name.starts_with("combiner_") || name == "recipes") name = "combiner";
  if (name.starts_with("g450_")) name.erase(0, 5);
  return chip + "/" + name;
}

}  // namespace

TEST_CASE("every row of every vector file passes") {
  const std::set<fs::path> files = files_in(kVectors, {".csv"});
  REQUIRE(files.size() >= 60);
  for (const fs::path& file : files) {
    INFO(file);
    const std::string chip = file.parent_path().filename();
    if (chip == "pvr2-dumps") continue;  // it lists whole frames, which have a test of their own
    const std::string name = file.stem();
    if (const auto rig = kRigs.find(fs::path(chip) / name); rig != kRigs.end()) {
      std::ifstream stream(file);
      CsvReader table(stream, file, {});
      while (table.next_row()) rig->second(Row(table));
      CHECK(table.line() > 4);
    } else {
      const Outcome outcome = run({"stage", stage_of(chip, name), file, "--check"});
      INFO(outcome.log << outcome.out.substr(0, 600));
      CHECK(outcome.status == 0);
    }
  }
}

TEST_CASE("every frame vector replays exactly, in every way") {
  const std::set<fs::path> traces = files_in(kVectors, {".trace", ".txt"});
  REQUIRE(traces.size() >= 17);
  for (fs::path path : traces) {
    INFO(path);
    const std::string text = read_file(path);
    const Frame frame = check_every_way([&](Rasterizer& rasterizer, Frame& target) {
      registry().read_trace(text, path).draw(rasterizer, target);
    });
    CHECK(difference(frame.to_image(), read_picture(path.replace_extension(".png"))) == kNothing);
    if (fs::exists(path.replace_extension(".depth.png")))
      CHECK(frame.depth_image() == ImageFile::read(path).greys());
  }
}

TEST_CASE("pvrtex's files hold the texels that its convention and the twiddled order give") {
  const Image<Argb> heights = read_picture(kVectors / "pvr2/files/domes_height.png");
  const auto height = [&](int x, int y) { return channel_of(heights.wrapped(x, y), kGreen); };
  for (const auto& [name, start] : {std::pair{"domes.pvr", 16},
                                    {"domes.dt", 32},
                                    {"domes_mip.pvr", 700},
                                    {"domes_mip.dt", 720}}) {
    const std::string bytes = read_file(kVectors / "pvr2/files" / name);
    for (int i = 0; i < 32 * 32; ++i) {
      const int x = i % 32;
      const int y = i / 32;
      std::uint16_t texel = 0;
      std::memcpy(&texel, &bytes.at(start + 2 * twiddled_index(heights.size, x, y)), 2);
      REQUIRE(texel == pvr2::kallistios::pvrtex_height_texel(height(x - 1, y), height(x + 1, y),
                                                             height(x, y - 1), height(x, y + 1)));
    }
  }
}

TEST_CASE("the driver's combiner states give the sheet's recipes") {
  using namespace geforce2;
  const std::map<int, Combiners> recipes{{1, states::kOnePassDot3},
                                         {2, states::kSelfShadowedDiffuse},
                                         {3, states::kDecal},
                                         {4, states::kSpecular},
                                         {5, states::kAttenuation},
                                         {6, states::kDiffuseIntoAlpha},
                                         {7, states::kSteepSpecularIntoAlpha},
                                         {9, states::kColour}};
  std::ifstream stream(kVectors / "geforce2/recipes.csv");
  CsvReader table(stream, "recipes.csv", {});
  std::set<int> seen;
  for (const Row row(table); table.next_row();) {
    if (!recipes.contains(row["recipe"])) continue;
    seen.insert(row["recipe"]);
    Evaluation graph;
    const auto colour = [&](const char* name) { return graph.constant_colour(row[name]); };
    Combiners state = recipes.at(row["recipe"]);
    state.constants = {static_cast<Argb>(row["c0"]), static_cast<Argb>(row["c1"])};
    const Channels result =
        combine(graph, state, {{colour("col0"), colour("col1")}, {colour("tex0"), colour("tex1")}});
    for (const Channel channel : kAllChannels)
      row.expect(std::string("out_") + "bgra"[channel], graph(result[channel]));
  }
  CHECK(seen.size() == recipes.size());
}

}  // namespace retrobump::test
