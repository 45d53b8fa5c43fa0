#include "hwmodels/pvr2/tiles/shader_cache.hpp"

#include "hwmodels/trace/trace_text.hpp"

namespace retrobump::pvr2 {

void ShaderCache::clear() {
  shaders_.clear();
  last_ = nullptr;
}

void ShaderCache::trim() {
  constexpr std::size_t kMostShaders = 8192;
  if (shaders_.size() > kMostShaders) clear();
}

void ShaderCache::begin_frame(const FrameJob& job, const Watch& watch, std::mutex& texture_turn) {
  if (job.registers != registers_ || job.variant != variant_ || watch.listing != nullptr) clear();
  registers_ = job.registers;
  variant_ = job.variant;
  job_ = &job;
  listing_ = watch.listing;
  texture_turn_ = &texture_turn;
  ++frame_;
  last_ = nullptr;
  held_textures_.clear();
  for (auto& [key, shader] : shaders_) shader.batches.clear();  // if an Error ended the last frame
}

void ShaderCache::compile(Shader& shader, const Polygon& polygon, SweepRules rules,
                          ProgramBuilder::Style style, const Footprints* texture) {
  draw_.polygon = polygon;
  draw_.polygon.isp.word &= IspWord::kShadingBits;
  builder_.begin(lanes_, style);
  for_backend(backend_, [&]<Backend B>() {
    describe_sweep<B>({variant_, registers_, draw_, texture}, rules, builder_);
  });
  builder_.compile(shader.program);
  if (listing_ == nullptr) return;
  *listing_ += "Pixels of the control words";
  for (const std::uint32_t word : {polygon.isp.word, polygon.tsp.word, polygon.texture_word.word})
    append_hex(*listing_, word);
  listing_->append("\n").append(builder_.listing());
}

Shader& ShaderCache::find(const Polygon& polygon, SweepRules rules, ProgramBuilder::Style style) {
  const bool is_textured = polygon.isp.is_textured();
  const Key key{polygon.isp.word & IspWord::kShadingBits, polygon.tsp.word,
                is_textured ? polygon.texture_word.word : 0, rules.packed() | at_bit(8, style)};
  if (last_ != nullptr && key == last_key_) return *last_;
  Shader& shader = shaders_[key];
  if (shader.frame != frame_) {
    std::shared_ptr<const Footprints> texture;
    if (is_textured) {
      const std::scoped_lock turn(*texture_turn_);
      texture = held_textures_.emplace_back(job_->texture_of(polygon));
    }
    if (shader.frame == 0 || shader.texture.lock() != texture)
      compile(shader, polygon, rules, style, texture.get());
    shader.texture = texture;
    shader.frame = frame_;
  }
  last_key_ = key;
  last_ = &shader;
  return shader;
}

}  // namespace retrobump::pvr2
