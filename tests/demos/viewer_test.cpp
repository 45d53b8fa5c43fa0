// The viewer's pointer, keys and pictures.
#include "demos/viewer/motion.hpp"
#include "lab/compare/sheet.hpp"
#include "tests/demos/visit.hpp"

namespace retrobump::test {

using viewer::Action;

TEST_CASE(
    "the viewer opens on a wipe between the two PowerVR models, and redraws only on a change") {
  Visit visit;
  const viewer::PictureSet& pictures = visit.session.pictures();
  CHECK(visit.state.arrangement == Arrangement::wipe);
  CHECK(visit.state.models[0].label() == "pvr2-flat");
  CHECK(visit.state.models[1].label() == "pvr2-gouraud");
  const Image<Argb>& flat = pictures.picture(0).drawn;
  const Image<Argb>& smooth = pictures.picture(1).drawn;
  CHECK(flat != smooth);
  CHECK(
      difference(pictures.compose(visit.state),
                 lab::lay_out_wipe(
                     {"PowerVR Series 2, perturbed normals, 2 passes", flat},
                     {"PowerVR with interpolated light, 2 passes (no such chip is known)", smooth},
                     80)) == kNothing);

  const std::uint64_t left = pictures.picture(0).serial;
  const std::uint64_t right = pictures.picture(1).serial;
  visit.drag(Button::primary, {0, -0.95F}, {-2.0F / 3, 0});
  CHECK(visit.state.wipe_column() == 40);
  CHECK(pictures.picture(1).serial == right);
  visit.keys({"X", "N"});
  CHECK(visit.state.models[1].label() == "geforce2");
  CHECK(pictures.picture(0).serial == left);
  CHECK(pictures.picture(1).serial != right);
}

TEST_CASE("a dragged light ends under the pointer, and a click only picks a pixel") {
  for (const char* scene : {"sphere", "room"}) {
    CAPTURE(scene);
    Visit visit(scene);
    const View& view = visit.state.view;
    visit.drag(Button::primary, {0, 0}, {0.5F, -0.25F});
    CHECK(glm::distance(viewer::place_of(view.lights[0], view.camera), {0.5F, -0.25F}) < 0.01F);
    CHECK(!visit.state.pixel);

    const glm::vec3 light = view.lights[0].vector;
    visit.drag(Button::primary, {0.5F, 0}, {0.505F, 0});
    CHECK(view.lights[0].vector == light);
    CHECK(visit.state.chosen == 1);
    CHECK(visit.state.pixel == glm::ivec2(110, 60));
    visit.keys({"Left", "Down"});
    CHECK(visit.state.pixel == glm::ivec2(109, 61));
  }
  Visit visit;
  visit.drag(Button::primary, {0, 0}, {0.8F, 0});
  CHECK(brightness(visit.picture().drawn, 115, 60) > 2 * brightness(visit.picture().drawn, 45, 60));
}

TEST_CASE("orbiting, zooming and animating keep the camera sound") {
  Visit visit;
  View& view = visit.state.view;
  const glm::vec2 light = viewer::place_of(view.lights[0], view.camera);
  visit.drag(Button::other, {0, 0}, {1, 0});
  CHECK(glm::distance(view.camera.eye, {-3, 0, 0}) < 0.01F);
  viewer::orbit(view, {0, -50});
  CHECK(view.camera.eye.y > 2.99F);
  CHECK(glm::distance(viewer::place_of(view.lights[0], view.camera), light) < 0.01F);
  viewer::zoom(view.camera, 1000);
  CHECK(glm::length(view.camera.eye) > view.camera.near);

  visit.keys({"R", "Space"});
  CHECK(view.camera.eye == glm::vec3(0, 0, 3));
  visit.session.update(0.05F);
  CHECK(glm::distance(viewer::place_of(view.lights[0], view.camera), light) > 0.01F);
  CHECK(view.time > View().time);
}

TEST_CASE("pictures stay in their area, at a whole scale wherever they fit") {
  Visit visit;
  Random random(8);
  for (int trial = 0; trial < 300; ++trial) {
    const int scale = 1 + random.below(2);
    visit.state.size = {1 + random.below(900), 1 + random.below(700)};
    visit.state.arrange(static_cast<Arrangement>(random.below(4)));
    const viewer::WindowLayout layout(
        visit.state, {{scale * (720 + random.below(1500)), scale * (500 + random.below(700))},
                      static_cast<float>(scale)});
    CAPTURE(trial);
    for (const viewer::Pane& pane : layout.panes) {
      const Rect area = pane.picture;
      const Size shown = size_of(area);
      CHECK(area.within(layout.picture_area) == area);
      CHECK((pane.is_shrunk() || shown.width % pane.size.width == 0));
      if (pane.is_shrunk()) continue;
      CHECK(pane.pixel_at({area.right - 1, area.bottom - 1}) ==
            glm::ivec2(pane.size.width - 1, pane.size.height - 1));
    }
  }
}

TEST_CASE("every action has a key of its own") {
  for (int number = 0; number <= static_cast<int>(Action::quit); ++number) {
    const auto action = static_cast<Action>(number);
    CHECK(viewer::action_of(viewer::key_of(action)) == action);
  }
}

TEST_CASE("any run of keys leaves the viewer sound") {
  Visit visit;
  const std::string trace = visit.save("Ctrl+T", "a.trace");
  Random random(3);
  for (int step = 0; step < 80; ++step) {
    if (random.one_in(20)) visit.drop({random.among<std::string>({trace, "quad", "cylinder"})});
    if (random.one_in(8)) visit.drag(Button::primary, {0.3F, 0.2F}, {0.3F, 0.2F});
    const auto action = static_cast<Action>(random.below(static_cast<int>(Action::reset) + 1));
    CAPTURE(step);
    visit.keys({viewer::key_of(action)});
    CHECK(visit.picture().failure == kNothing);
    CHECK(visit.picture().shown().size == visit.session.layout().panes[0].size);
    CHECK(visit.session.pictures().report().has_value() == visit.state.pixel.has_value());
  }
}

TEST_CASE("the viewer's figures and history are those of the commands") {
  Visit visit;
  const viewer::PictureSet& pictures = visit.session.pictures();
  visit.keys({"S"});
  const double flat = pictures.picture(0).seams.value_or(lab::Steps()).mean;
  CHECK(flat > 5 * pictures.picture(1).seams.value_or(lab::Steps{.mean = 99}).mean);
  const std::string json =
      run({"seams", "sphere", "--model", "pvr2-flat", "--size", "160x120", "--json"}).out;
  CHECK(std::stod(json.substr(json.find(':', json.find("mean_step")) + 1)) == flat);

  visit.drag(Button::primary, {-0.25F, 0.25F}, {-0.25F, 0.25F});
  const std::string history = pictures.report() ? pictures.report()->text() : "";
  CHECK(contains(history, "K1, K2, K3, Q"));
  CHECK(history ==
        run({"inspect", "sphere", "--model", "pvr2-flat", "--size", "160x120", "--pixel", "65,45"})
            .out);

  visit.keys({"S", "4"});
  CHECK(pictures.comparison().value_or(viewer::PictureSet::Comparison()).differing_pixels > 1000);
  visit.keys({"N"});
  CHECK(pictures.comparison().value_or(viewer::PictureSet::Comparison{.max_error = 1}).max_error ==
        0);
}

TEST_CASE("each overlay changes what is shown, and never what is saved") {
  Visit visit;
  const Image<Argb> plain = visit.picture().drawn;
  std::vector<Image<Argb>> seen{plain};
  for (const std::string_view key : {"E", "S", "L", "P", "P"}) {
    visit.keys({key});
    CHECK(std::ranges::count(seen, visit.picture().shown()) == 0);
    seen.push_back(visit.picture().shown());
  }
  CHECK(difference(read_picture(visit.save("Ctrl+S", "a.png")), plain) == kNothing);
  CHECK(difference(read_picture(visit.save("Ctrl+Shift+S", "b.png")),
                   visit.session.pictures().compose(visit.state)) == kNothing);
  visit.keys({"P"});
  CHECK(!visit.state.overlays.pass);
}

TEST_CASE("a newly registered model joins the viewer's grid") {
  Registry more = registry();
  more.models.push_back(more.find("g400"));
  more.models.back().name = "mine";
  Visit visit("sphere", more);
  visit.keys({"3", "Shift+N", "Shift+N"});
  CHECK(visit.session.layout().panes.size() == 7);
  CHECK(visit.state.settings().label() == "mine");
  CHECK(distinct_colours(visit.picture().drawn) > 100);
}

}  // namespace retrobump::test
