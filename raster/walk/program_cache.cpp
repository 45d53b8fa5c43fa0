#include "raster/walk/program_cache.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

#include "base/prefetch.hpp"
#include "raster/key.hpp"

namespace retrobump {

std::size_t Key::hash() const {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return std::hash<std::string_view>()(bytes) + context.round;
}

void ProgramSet::compile_bounds(const Pipeline& pipeline, Backend backend, int lanes,
                                ProgramBuilder& builder) {
  KeyReader key(words_.data());
  builder.begin(lanes, ProgramBuilder::Style::fast);
  pipeline.describe(backend, Part::bounds, key, builder);
  builder.compile(bounds);
}

void ProgramSet::compile_rest(const Pipeline& pipeline, Backend backend, int lanes,
                              ProgramBuilder& builder) {
  const auto compile = [&](Part part, KeyReader& key, std::size_t count, Program& program) {
    builder.begin(lanes, ProgramBuilder::Style::fast);
    for (std::size_t pass = 0; pass < count; ++pass) pipeline.describe(backend, part, key, builder);
    builder.compile(program);
  };
  const auto compile_first = [&](Part part, std::size_t count, Program& program) {
    KeyReader key(words_.data());
    compile(part, key, count, program);
  };
  compile_first(Part::coverage, 1, coverage);

  singles_.resize(context_.passes > 1 ? context_.passes : 0);
  KeyReader key(words_.data());
  for (Program& single : singles_) compile(Part::pixels, key, 1, single);
  compile_first(Part::pixels, context_.passes, all_passes);
  buffers = 0;
  for (std::size_t step = 0; step < context_.passes; ++step) {
    const Program& single = *pass(step).program;
    for (int buffer = 0; buffer < kTileBuffers; ++buffer)
      buffers |= (single.reads[buffer] || single.writes[buffer] ? 1U : 0U) << buffer;
  }
  opacity = builder.opacity.result();
  if (opacity) builder.compile_nearness(nearness);
  is_compiled = true;
}

void ProgramSet::prefetch() const {
  const auto* first = reinterpret_cast<const std::byte*>(&singles_);
  prefetch_all(first, reinterpret_cast<const std::byte*>(&bounds) - first);
}

std::uint64_t ProgramCache::begin_round() {
  in_use_.clear();
  next_passing_ = 0;
  return ++round_;
}

void ProgramCache::prefetch_set(std::size_t hash) const {
  if (const ProgramSet* set = buckets_[hash % kBuckets]) {
    prefetch_all(&set->hash_);
    prefetch_all(&set->words_);
    prefetch_all(&set->is_compiled);
  }
}

void ProgramCache::prefetch_key(std::size_t hash) const {
  if (const ProgramSet* set = buckets_[hash % kBuckets])
    prefetch_all(set->words_.data(), set->words_.size());
}

ProgramSet* ProgramCache::look_up(const Key& key, std::size_t hash) const {
  ProgramSet* set = buckets_[hash % kBuckets];
  while (set != nullptr && !(set->hash_ == hash && set->context_ == key.context &&
                             std::ranges::equal(set->words_, key.words))) {
    set = set->next_in_bucket_;
  }
  return set;
}

ProgramSet* ProgramCache::use(const Key& key, std::size_t hash, ProgramSet* found) {
  // A set that is not compiled may have gone to another key since it was found.
  ProgramSet* set = found != nullptr && found->is_compiled ? found : look_up(key, hash);
  if (set != nullptr && set->last_round_ == round_) return set;
  if (in_use_.size() == kMostSets) return nullptr;
  if (set == nullptr) {
    set = make_room(key.is_passing);
    set->is_compiled = false;
    set->context_ = key.context;
    set->words_.assign(key.words.begin(), key.words.end());
    set->hash_ = hash;
    set->next_in_bucket_ = std::exchange(buckets_[hash % kBuckets], set);
  }
  set->last_round_ = round_;
  set->group.reset();
  in_use_.push_back(set);
  return set;
}

// A lasting set is replaced at random. Replacing the oldest would miss every time on a cycle of
// keys that is only just too long.
ProgramSet* ProgramCache::make_room(bool is_passing) {
  Sets& sets = is_passing ? passing_ : lasting_;
  std::size_t index = is_passing                ? next_passing_
                      : sets.size() < kMostSets ? sets.size()
                                                : random_() % kMostSets;
  while (index < sets.size() && sets[index]->last_round_ == round_) index = (index + 1) % kMostSets;
  if (is_passing) next_passing_ = index;
  if (index == sets.size()) return sets.emplace_back(std::make_unique<ProgramSet>()).get();

  ProgramSet* replaced = sets[index].get();
  ProgramSet** link = &buckets_[replaced->hash_ % kBuckets];
  while (*link != replaced) link = &(*link)->next_in_bucket_;
  *link = replaced->next_in_bucket_;
  if (!is_passing) *replaced = {};  // or each would in time grow as large as the largest
  return replaced;
}

}  // namespace retrobump
