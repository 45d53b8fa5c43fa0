// What the viewer opens, reloads and saves.
#include <cstring>

#include "demos/viewer/motion.hpp"
#include "tests/demos/visit.hpp"

namespace retrobump::test {
namespace {

using viewer::MapRole;

constexpr std::string_view kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
constexpr std::string_view kSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";

std::string png_of(Argb (*colour_at)(int x, int y)) {
  return encode_png(generate_image({32, 32}, colour_at));
}

}  // namespace

TEST_CASE("Open walks through folders, and takes a part of a name") {
  Visit visit;
  const Folder folder;
  fs::create_directory(folder / "meshes");
  const std::string mesh = folder.write("meshes/Square.obj", kSquare);
  const auto type = [&](const std::string& name) {
    visit.session.opening->name = name;
    visit.keys({"Return"});
  };
  visit.keys({"Ctrl+O", "2"});
  type(folder / "");
  CHECK(visit.session.opening->listed() == std::vector<std::string>{"../", "meshes/"});
  type("nothing.obj");
  CHECK(contains(visit.session.opening->complaint, "no file"));
  type("meshes");
  type("squ");
  CHECK((!visit.session.opening && visit.session.document().name() == "Square.obj"));
  visit.keys({"Ctrl+O"});
  CHECK(fs::equivalent(visit.session.opening->folder(), fs::path(mesh).parent_path()));
  visit.keys({"Escape"});
  CHECK(!visit.session.opening);
}

TEST_CASE("a new strength reads no file, and draws what the command does") {
  const Folder folder;
  const std::string mesh = folder.write("a.obj", kSquare);
  const std::string scene = folder.write(
      "s.toml",
      "version = 1\nstrength = 0.7\n[material.m]\nheight-map = 'builtin:bricks'\nstrength = 0.3\n"
      "[[object]]\nmesh = 'a.obj'\nmaterial = 'm'\n");
  Visit visit(scene);
  const Image<Argb> before = visit.picture().drawn;
  fs::remove(mesh);
  for (const float strength : {0.0F, 3.35F}) {
    visit.state.strength = strength;
    visit.session.update();
  }
  CHECK((!visit.session.notice.is_error && visit.picture().drawn != before));
  write_file(mesh, kSquare);
  CHECK(difference(read_picture(visit.remade()), visit.picture().drawn) == kNothing);
}

TEST_CASE("a scene's recipes come and go with it, but for those that the visitor chose") {
  Visit visit("corridor");
  CHECK(visit.state.settings().label() == "geforce2:doom3");
  visit.drop({"pool"});
  visit.keys({"N"});
  CHECK(visit.state.settings().label() == "geforce3:water");
  visit.drop({"quad"});
  CHECK(visit.state.settings().label() == "geforce3");
  visit.state.settings().choose_recipe("dot-reflect");
  visit.drop({"sphere"});
  CHECK(visit.state.settings().label() == "geforce3:dot-reflect");
}

TEST_CASE("stepping through a recording shows, names and saves each frame") {
  const fs::path streams = kVectors / "voodoo-streams";
  Visit visit;
  visit.drop({streams / "buffers.trace.gz"});
  visit.keys({".", ",", ","});
  CHECK(difference(visit.picture().drawn, read_picture(streams / "buffers.1.png")) == kNothing);
  CHECK(difference(read_picture(visit.remade()), visit.picture().drawn) == kNothing);
  visit.keys({"Ctrl+S"});
  CHECK(visit.session.saving->name == "buffers-voodoo-frame1.png");
}

TEST_CASE("the viewer follows a recording whose frames differ in size") {
  struct Growing final : Stream {
    Played play(const Settings& settings, const Playback& playback, Rasterizer& rasterizer,
                Frame& frame) const override {
      const int side = playback.picture == 0U ? 8 : 64;
      const Scene scene = square_scene(Relief(), {0, 0, 1});
      settings.prepare(scene)->draw({scene.view, {side, side}}, rasterizer, frame);
      return {playback.picture.value_or(1) + 1};
    }
    std::vector<std::vector<double>> time(const Settings& /*settings*/, int /*runs*/,
                                          Rasterizer& /*rasterizer*/,
                                          Frame& /*frame*/) const override {
      return {};
    }
  };
  Registry models = Registry::builtin();
  models.models[0].open_stream = [](const TraceFile&) -> std::shared_ptr<const Stream> {
    return std::make_shared<Growing>();
  };
  Visit visit("sphere", models);
  visit.drop({kVectors / "voodoo-streams/buffers.trace.gz"});
  visit.state.pixel = {60, 60};
  visit.keys({"2", ","});
  CHECK((visit.state.size == Size{8, 8} && visit.session.pictures().report()));
  CHECK(visit.state.pixel == glm::ivec2(7, 7));
  visit.keys({"."});
  CHECK(visit.state.size == Size{64, 64});
}

TEST_CASE("the copied command, the scene file and the trace each remake the picture") {
  const Folder folder;
  const std::string mesh = folder.write("it's a $mesh.obj", kSquare);
  const std::string map = folder.write("-bumps; (1).png", png_of([](int x, int y) -> Argb {
                                         return 0xff000000 | 0x010101 * (x * y % 64);
                                       }));
  const std::string colours = folder.write(
      "colours.png", png_of([](int x, int y) -> Argb { return 0xffe00000 | x << 11 | y << 2; }));
  for (const std::string& source : std::vector<std::string>{"room", "water", mesh}) {
    Visit visit(source);
    visit.drop({map, colours});
    visit.state.size = {100, 90};
    visit.state.strength = 1.3F;
    visit.keys({"1", "[", "Space"});
    for (const Model& model : registry().models) {
      if (source != "water" && model.chip.empty()) continue;
      CAPTURE(source, model.name);
      visit.state.set_model(model);
      visit.state.settings().choose_recipe(model.recipes.back().name);
      visit.session.update();
      visit.state.is_animating = true;
      visit.session.update(0.07F);
      visit.drag(Button::other, {0, 0}, {0.02F, -0.01F});
      viewer::zoom(visit.state.view.camera, 0.1F);
      visit.keys({"Right"});

      const std::string name(model.name);
      const Image<Argb> shown = visit.picture().drawn;
      CHECK(distinct_colours(shown) > 3);
      const std::string remade = visit.remade();
      CHECK(difference(read_picture(remade), shown) == kNothing);
      CHECK((read_file(visit.save("Ctrl+S", name + ".png")) == read_file(remade)));
      CHECK(run({"render", visit.save("Ctrl+E", name + ".toml"), "-o", remade})
                .log.find("retrobump:") == std::string::npos);
      CHECK(difference(read_picture(remade), shown) == kNothing);
      if (model.trace_format.empty()) continue;
      CHECK(run({"replay", visit.save("Ctrl+T", name + ".trace"), "-o", remade}).status == 0);
      CHECK(difference(read_picture(remade), shown) == kNothing);
    }
  }
}

TEST_CASE("the viewer replaces a file only when told to") {
  Visit visit;
  const std::string file = visit.folder.write("mine.png", "precious");
  visit.save("Ctrl+S", "mine");
  visit.keys({"Return", "N"});
  CHECK(read_file(file) == "precious");
  visit.keys({"Return", "Y"});
  CHECK(!visit.session.saving);
  CHECK(difference(read_picture(file), visit.picture().drawn) == kNothing);
  CHECK(viewer::free_name(visit.folder / "mine", ".png") == visit.folder / "mine-2.png");

  visit.save("Ctrl+S", "absent/a.png");
  CHECK((visit.session.saving && contains(visit.session.saving->complaint, "absent")));
  visit.keys({"Escape"});
  CHECK(visit.folder.file_count() == 1);
}

TEST_CASE("a file that is saved again is reloaded, and a bad one keeps the last good scene") {
  Visit visit;
  const viewer::Document& document = visit.session.document();
  const std::string mesh = visit.folder.write("a.obj", "v 0 0 0\nf 1 2 3\n");
  const Image<Argb> sphere = visit.picture().drawn;
  visit.drop({mesh});
  CHECK(visit.session.notice.is_error);
  CHECK(contains(visit.session.notice.text, "a.obj"));
  CHECK(visit.picture().drawn == sphere);

  visit.save_again(mesh, kTriangle);
  CHECK(!visit.session.notice.is_error);
  CHECK(document.triangle_count() == 1);
  visit.drag(Button::other, {0, 0}, {0.2F, 0});
  const glm::vec3 eye = visit.state.view.camera.eye;
  visit.save_again(mesh, kSquare);
  CHECK(document.triangle_count() == 2);
  CHECK(visit.state.view.camera.eye == eye);

  const Image<Argb> square = visit.picture().drawn;
  visit.save_again(mesh, "f 1 2");
  CHECK(visit.session.notice.is_error);
  visit.state.strength = 2;
  visit.session.update();
  CHECK(visit.session.notice.is_error);
  CHECK(visit.picture().drawn == square);
}

TEST_CASE("an edited scene file overrules the visitor only where it was edited") {
  Visit visit;
  visit.keys({"X"});
  const std::string file = visit.save("Ctrl+E", "a.toml");
  visit.drop({file});
  CHECK(visit.state.settings().label() == "pvr2-gouraud");
  visit.keys({"Left", "]"});
  visit.state.strength = 3;
  const glm::vec3 light = visit.state.view.lights[0].vector;
  std::string text = read_file(file);
  const std::size_t line = text.find("strength = 1");
  REQUIRE(line != std::string::npos);
  visit.save_again(file, text.replace(line, std::strlen("strength = 1"), "strength = 2"));
  CHECK(visit.state.strength == 2);
  CHECK(visit.state.faces == 512);
  CHECK(visit.state.view.lights[0].vector == light);
  CHECK(difference(read_picture(visit.remade()), visit.picture().drawn) == kNothing);
}

TEST_CASE("a dropped map finds its role, which can be changed") {
  Visit visit;
  const viewer::Document& document = visit.session.document();
  const auto write = [&](const char* name, Argb (*colour_at)(int, int)) {
    return visit.folder.write(name, png_of(colour_at));
  };
  const std::string grey =
      write("a.png", [](int x, int) -> Argb { return 0xff000000 + 0x070707 * x; });
  const std::string blue =
      write("b.png", [](int x, int) -> Argb { return 0xff7080ff + (x << 16); });
  const std::string red = write("c.png", [](int x, int) -> Argb { return 0xffc02010 + x; });
  visit.drop({grey, red, visit.folder.write("a.obj", kSquare)});
  CHECK(document.name() == "a.obj");
  CHECK(document.map(MapRole::height) == grey);
  CHECK(document.map(MapRole::base) == red);
  visit.drop({blue});
  CHECK(document.map(MapRole::normal) == blue);
  CHECK(document.map(MapRole::height).empty());

  CHECK(viewer::guess_role(visit.folder.write("Wall_Diffuse.png", read_file(grey)), {}) ==
        MapRole::base);
  CHECK(viewer::guess_role(visit.folder.write("spheremap.png", read_file(red)), {}) ==
        MapRole::environment);
  for (const std::string& texture : {visit.folder / "d.pvr", visit.folder / "d.dds"}) {
    CHECK(run({"convert", grey, texture}).status == 0);
    visit.drop({texture});
    CHECK(document.map(MapRole::normal) == texture);
  }

  const Image<Argb> before = visit.picture().drawn;
  visit.session.move_map(MapRole::base, MapRole::environment);
  visit.session.update();
  CHECK(document.map(MapRole::environment) == red);
  CHECK(visit.picture().drawn != before);
  visit.drop({visit.folder.write("cut.png", read_file(red).substr(0, 40))});
  CHECK(visit.session.notice.is_error);
  CHECK(document.map(MapRole::environment) == red);
}

TEST_CASE("a dropped trace is replayed under the chip's switches") {
  Visit visit;
  const Image<Argb> flat = visit.session.pictures().picture(0).drawn;
  const Image<Argb> gouraud = visit.session.pictures().picture(1).drawn;
  const std::string trace = visit.save("Ctrl+T", "a.trace");
  visit.state.size = {64, 48};
  visit.keys({"3"});
  visit.drop({trace});
  CHECK(difference(visit.picture().drawn, flat) == kNothing);
  visit.state.settings().set("light=gouraud");
  CHECK((read_file(visit.remade()) == read_file(visit.save("Ctrl+S", "a.png"))));
  CHECK(difference(visit.picture().drawn, gouraud) == kNothing);
  visit.keys({"Ctrl+E"});
  CHECK(!visit.session.saving);

  visit.drop({"torus"});
  CHECK(visit.state.arrangement == Arrangement::grid);
  CHECK(visit.state.size == Size{64, 48});
}

}  // namespace retrobump::test
