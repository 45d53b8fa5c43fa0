#include "scene/file/scene_file.hpp"

#include <bit>

#include "app/scene_options.hpp"
#include "formats/files.hpp"
#include "formats/png.hpp"
#include "scene/builtin_scenes.hpp"
#include "tests/scene/boxes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace retrobump::test {
namespace {

const fs::path kVersion1 = kSourceFolder / "tests/scene/version1/every_key.toml";
const std::string kBall = "[[object]]\nshape = 'sphere'\nfaces = 64\n";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Image<Argb> picture_from(const Words& words) {
  return picture_from_command(Words{"render"} + words);
}

bool spans(const Object& object, glm::vec3 low, glm::vec3 high) {
  return is_near(bounds_of(object.mesh).low, low) && is_near(bounds_of(object.mesh).high, high);
}

}  // namespace

TEST_CASE("a version 1 scene file keeps its meaning") {
  const auto [description, scene, files, notes] = build_scene(read_scene_file(kVersion1));
  CHECK(app::settings_of(registry(), description.model).label() == "voodoo:a:dither=off");
  CHECK(description.size == Size{96, 64});
  CHECK(files.size() == 3);

  const auto& [camera, lights, ambient, time] = scene.view;
  CHECK((camera.eye == glm::vec3(1, 2, 12) && camera.target == glm::vec3(0, 0.5, 0)));
  CHECK((camera.up.x == 0.1F && camera.field_of_view == 40 && camera.near == 0.25F));
  CHECK((ambient == 0.25F && time == 2));
  REQUIRE(lights.size() == 2);
  CHECK((lights[0].kind == Light::Kind::point && lights[0].vector == glm::vec3(-3, 4, 5)));
  CHECK((lights[0].range == 20 && lights[0].colour == glm::vec3(1, 0.5, 0.25)));
  CHECK(is_near(lights[1].vector, glm::normalize(camera.eye - camera.target)));

  REQUIRE(scene.objects.size() == 6);
  CHECK(spans(scene.objects[0], {1, -2, -1}, {5, -2, 3}));
  CHECK(scene.objects[0].mesh.vertices.back().u == 2.5F);
  CHECK(scene.objects[0].mesh.vertices.back().v == 3.25F);
  CHECK(spans(scene.objects[1], {-3.70711, -0.75, -0.70711}, {-2.29289, 0.75, 0}));
  CHECK(spans(scene.objects[2], {-1, -1.5, -1}, {1, 1.5, 1}));
  CHECK(spans(scene.objects[3], {2, -1, -1}, {4, 1, 1}));
  CHECK(spans(scene.objects[4], {-2.5, -2.5, -0.5}, {2.5, 2.5, 0.5}));
  CHECK(spans(scene.objects[5], {1, 2, 0}, {5, 3, 0}));
  CHECK((scene.objects[1].mesh.is_two_sided && !scene.objects[2].mesh.is_two_sided));
  CHECK(scene.triangle_count() == 4 + 4 + 16 + 24 + 64 + 1);

  CHECK(scene.materials[scene.objects[0].material].relief.strength == 3);
  const Material& metal = scene.materials[scene.objects[2].material];
  CHECK((metal.base->at(0, 0) == 0xff0033ff && metal.specular == 0.75F && metal.shininess == 10));
  const glm::vec2 slope = metal.relief.slopes({2, 2}).at(0, 0);
  CHECK((slope.x > 0.3F && slope.y < -0.2F));  // both channels are turned round
}

TEST_CASE("a scene that is written out draws the same bytes") {
  const Folder folder;
  std::vector<Words> sources{{kVersion1},
                             {"sphere", "--light", "1,-2,3", "--eye", "-2,1,2", "--faces", "99",
                              "--strength", "0.3", "--height-map", "builtin:bricks"}};
  for (const SceneDescription& scene : builtin_scenes()) sources.push_back({scene.name});
  for (const Words& source : sources) {
    INFO(source[0]);
    const Words words = source + Words{"--model", "g400", "--size", "96x64", "--time", "0.7"};
    REQUIRE(run(Words{"scene", "-o", folder / "s.toml"} + words).status == 0);
    const Image<Argb> expected = picture_from(words);
    CHECK(distinct_colours(expected) > 50);
    CHECK(difference(picture_from({folder / "s.toml"}), expected) == kNothing);
    CHECK(scene_file_text(read_scene_file(folder / "s.toml"), folder / "") ==
          read_file(folder / "s.toml"));
  }
}

TEST_CASE("numbers and names come back from a scene file bit for bit") {
  const Folder folder;
  Random random(1);
  SceneDescription scene{.materials = {{.name = "\"a\\b\"\n[é]"}}};
  // The first is the float whose shortest digits, read as a double, round to its neighbour.
  std::vector<float> numbers{std::bit_cast<float>(0x15ae43fdU), -0.0F, 1e-45F, 1e6F};
  while (numbers.size() < 500) numbers.push_back(std::bit_cast<float>(random.word() & 0xc7ffffff));
  for (const float number : numbers) {
    scene.objects.push_back(
        {.shape = Shape::crease, .material = scene.materials[0].name, .position = {number, 0, 0}});
  }
  const SceneDescription read = read_scene_file(folder.write("s.toml", scene_file_text(scene, "")));
  CHECK(read.materials.at(0).name == scene.materials[0].name);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    CHECK(std::bit_cast<int>(read.objects.at(i).position.x) == std::bit_cast<int>(numbers[i]));
  }
}

TEST_CASE("a changed view is remade by its options and by its scene file") {
  const Folder folder;
  for (const app::SceneOptions& options : std::vector<app::SceneOptions>{
           {.source = kVersion1},
           {.source = "room", .size = "96x64"},
           {.source = kSourceFolder / "demos/pyramid.obj", .light = "1,1,1", .size = "96x64"}}) {
    INFO(options.source);
    LoadedScene loaded = app::load_scene(registry(), options);
    View view = with_lights_turned(loaded.scene.view, 0.1F);
    view.camera.eye += glm::vec3(1.0F / 3, -0.1F, -0.7F);
    view.time = 1.0F / 7;
    const Settings settings = settings_of({"voodoo"});  // the file's own recipe must be undone
    const Words words = app::words_for(app::with_view(options, loaded, view)) +
                        app::words_for(registry(), settings, loaded.description.model);
    loaded.scene.view = view;
    const Image<Argb> expected = render(loaded.scene, {"voodoo"}, {96, 64});
    CHECK(difference(picture_from(words), expected) == kNothing);

    loaded.description.set_view(view);
    loaded.description.model = app::choice_of(settings);
    const std::string saved =
        folder.write("s.toml", scene_file_text(loaded.description, folder / ""));
    CHECK(difference(picture_from({saved}), expected) == kNothing);
  }
}

TEST_CASE("a scene file's model is a default that the command line overrides") {
  const auto label = [](const app::ModelOptions& model) {
    const ModelChoice choice = app::describe_scene(registry(), {kVersion1}, model).model;
    return app::settings_of(registry(), choice).label();
  };
  CHECK(label({"Voodoo"}) == "voodoo:a:dither=off");
  CHECK(label({.recipe = "c"}) == "voodoo:c:dither=off");
  CHECK(label({.switches = {"dither=2x2"}}) == "voodoo:a:dither=2x2");
  CHECK(label({"g400"}) == "g400");

  const Folder folder;
  for (const Words& words :
       std::vector<Words>{{"seams", kVersion1},
                          {"compare", kVersion1, "--model", "voodoo", "-o", folder / "out.png"},
                          {"bench", "--scene", kVersion1, "--frames", "1", "--size", "8x8"}}) {
    CHECK(contains(run(words + Words{"--json"}).out, R"("recipe": "a")"));
  }
  CHECK(contains(run({"inspect", kVersion1, "--pixel", "48,32", "--json"}).out, "voodoo"));
}

TEST_CASE("a scene file draws the same however it was typed") {
  const Folder folder;
  (void)folder.write("Maps/My Red.png", encode_png(Image<Argb>({2, 2}, 0xffff4020)));
  const auto picture = [&](const std::string& text) {
    return picture_from({folder.write("s.TOML", text), "--model", "plain", "--size", "64x48"});
  };
  const Image<Argb> clean =
      picture("version = 1\n[material.red]\nbase-map = 'Maps/My Red.png'\ncolour = [1, 1, 1]\n" +
              kBall + "material = 'red'");
  CHECK(distinct_colours(clean) > 20);
  CHECK(difference(picture("\xef\xbb\xbfVersion = 1.0\r\n\r\n[Material.Red]\r\n\tBase_Map = "
                           "'maps\\my red.PNG' # mine\r\ncolor = 1\r\n[object]\r\nSHAPE = "
                           "\"Sphere\"\r\nfaces = 64.0\r\nmaterial = 'red'\r\n"),
                   clean) == kNothing);
}

TEST_CASE("a faulty scene file is refused by line and cause") {
  const Folder folder;
  const std::string start = "version = 1\n";
  std::string deep = start;
  for (int i = 0; i < 200'000; ++i) deep += "a.";
  for (const auto& each : std::vector<std::pair<std::string, std::string>>{
           {start + kBall + "postion = [0, 0, 0]",
            "s.toml:5: unknown key 'postion' in this object; did you mean 'position'?"},
           {start + "[[objects]]", "s.toml:2: unknown key 'objects'; did you mean 'object'?"},
           {start + "[[object]]\nshap = 'torus'\ntube = 0.1", "s.toml:3: unknown key 'shap'"},
           {start + "[[light]]\npositon = [1, 1, 1]", "did you mean 'position'?"},
           {start + "[[object]]\nshape = 'spere'", "s.toml:3: unknown shape 'spere'; did you mean"},
           {start + "[[object]]\ntube = 0.2", "s.toml:2: this object needs 'shape' or 'mesh'"},
           {start + kBall + "grid = 3", "s.toml:5: 'faces' and 'grid' exclude each other"},
           {start + kBall + "Faces = 3", "s.toml:5: 'faces' is given twice"},
           {start + kBall + "position = [0, nan, 0]", "s.toml:5: position nan is out of range"},
           {start + kBall + "position = [0, 1]", "s.toml:5: 'position' must be three numbers"},
           {start + kBall + "scale = '2'", "s.toml:5: 'scale' must be"},
           {start + kBall + "scale = 0", "cannot be drawn"},
           {start + kBall + "material = 'x'", "s.toml:5: unknown material 'x'"},
           {start + "[material]\ncolour = 1", "s.toml:3: a material needs a name"},
           {start + "[maps]\nbase-map = 'gone.png'", "s.toml:3: there is no file 'gone.png'"},
           {start + "[maps]\nbase-map = '/dev/zero'", "s.toml:3: there is no file"},
           {start + "[maps]\nenv-map = 'builtin:bricks'", "s.toml:3: unknown built-in sphere map"},
           {start + "[maps]\ngreen = 'dawn'", "did you mean 'down'?"},
           {start + "[maps]\nbase-map = \"maps\\q.png\"", "in single quotes"},
           {start + "model = 'vodoo'", "s.toml:2: unknown model 'vodoo'"},
           {start + "model = 'voodoo'\n[switches]\ndither = false\nditer = 1", "s.toml:5: unknown"},
           {start + "recipe = 'a'", "s.toml:2: 'recipe' needs a 'model'"},
           {start + "size = '9999x9'", "s.toml:2: cannot draw a frame of 9999x9"},
           {start + kBall + "[camera]\neye = [0, 0, 0]\ntarget = [0, 0, 0]", "is at its target"},
           {start + kBall + "[camera]\neye = [0, 5, 0]\ntarget = [0, 0, 0]", "along its 'up'"},
           {start + "[[object]]\nshape = 'torus'\ngrid = 5000000", "limit of 5,000,000 triangles"},
           {start + "[[object]\n", "s.toml:2: not valid TOML"},
           {deep + "a = 1", "s.toml:2: this line has over 100 dots"},
           {start, "nothing to draw"},
           {kBall, "s.toml:1: not a scene file"},
           {"version = 2\nfog = 1", "s.toml:1: scene version 2 is newer"},
           {std::string("\xff\xfev\0", 4), "save it as UTF-8"}}) {
    const Outcome outcome = run({"scene", folder.write("s.toml", each.first)});
    INFO(outcome.log);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.log, each.second));
  }
}

TEST_CASE("no file that a scene reads is written over") {
  const Folder folder;
  const std::string map = folder.write("map.png", encode_png(Image<Argb>({2, 2}, 0xff00ff00)));
  const std::string library = folder.write("m.mtl", "newmtl m\nmap_Kd map.png\n");
  (void)folder.write("m.obj", "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const std::string scene =
      folder.write("s.toml", "version = 1\nmodel = 'voodoo'\n[[object]]\nmesh = 'm.obj'\n");
  for (const Words& words :
       std::vector<Words>{{"render", scene, "-o", map},
                          {"compare", scene, "-o", map},
                          {"render", scene, "-o", folder / "out.png", "--trace", library},
                          {"scene", scene, "-o", scene}}) {
    CHECK(contains(run(words).log, "is also an input"));
  }
}

TEST_CASE("the demos draw") {
  int count = 0;
  for (const fs::path& path : fs::directory_iterator(kSourceFolder / "demos")) {
    if (!is_scene_file(path)) continue;
    INFO(path);
    CHECK(distinct_colours(picture_from({path, "--size", "160x120"})) > 30);
    ++count;
  }
  CHECK(count >= 3);
}

}  // namespace retrobump::test
