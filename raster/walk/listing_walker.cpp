#include <map>
#include <string>
#include <vector>

#include "raster/walk/walker.hpp"

namespace retrobump {
namespace {

class ListingWalker final : public Walker {
 public:
  explicit ListingWalker(std::string& text) : text_(&text) {}

  void draw(const Workload& work, const Destination& destination) override {
    passes_listed_ = destination.canvas.passes_drawn;
    std::map<std::uint32_t, std::vector<std::size_t>> geometries;
    for (std::size_t pass = 0; pass < work.passes.size(); ++pass)
      geometries[work.passes[pass].geometry].push_back(pass);
    with_float_mode(work.float_mode, [&] {
      for (const auto& geometry : geometries) list_geometry(work, geometry.second);
    });
  }

  [[nodiscard]] Watch watch() const override { return {.listing = text_}; }

 private:
  void list_geometry(const Workload& work, std::span<const std::size_t> passes) {
    list(work, Part::bounds, "Bounds", passes);
    list(work, Part::coverage, "Coverage", passes);
    for (const std::size_t& pass : passes) list(work, Part::pixels, "Pixels", {&pass, 1});
    if (passes.size() > 1 && passes.size() <= kMostFusedPasses)
      list(work, Part::pixels, "Fused pixels", passes);
  }

  void list(const Workload& work, Part part, const char* title,
            std::span<const std::size_t> passes) {
    builder_.begin(1, ProgramBuilder::Style::fast);
    for (const std::size_t pass : part == Part::pixels ? passes : passes.first(1))
      work.pipeline->describe(Backend::scalar, part, pass, builder_);
    builder_.compile(program_);
    text_->append(title).append(passes.size() == 1 ? " of pass" : " of passes");
    for (const std::size_t pass : passes)
      text_->append(pass == passes[0] ? " " : ", ").append(std::to_string(passes_listed_ + pass));
    text_->append(builder_.opacity.result() ? " (opaque)\n" : "\n").append(builder_.listing());
  }

  std::string* text_;
  std::size_t passes_listed_ = 0;
  ProgramBuilder builder_;
  Program program_;
};

}  // namespace

std::unique_ptr<Walker> make_listing_walker(std::string& text) {
  return std::make_unique<ListingWalker>(text);
}

}  // namespace retrobump
