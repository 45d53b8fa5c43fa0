#include "lab/compare/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "raster/error.hpp"
#include "raster/walk/survey.hpp"

namespace retrobump::lab {
namespace {

struct Candidate {
  Settings settings;
  int changes;
};

/// Every combination of the device's switches, the fewest changes first.
std::vector<Candidate> candidates_around(const Settings& start) {
  std::vector<Candidate> all{{start, 0}};
  for (const Switch& option : start.model().switches) {
    if (option.owner != kDevice) continue;
    const std::vector<Candidate> so_far = all;
    for (const std::string_view value : option.values) {
      if (value == start.value_of(option.name)) continue;
      for (const Candidate& earlier : so_far) {
        all.push_back({earlier.settings, earlier.changes + 1});
        all.back().settings.set(fmt::format("{}={}", option.name, value));
      }
    }
  }
  std::ranges::stable_sort(all, {}, &Candidate::changes);
  return all;
}

/// Each change of one of the device's switches.
std::vector<Settings> neighbours_of(const Settings& start) {
  std::vector<Settings> all;
  for (const Switch& option : start.model().switches) {
    for (const std::string_view value : option.values) {
      if (option.owner != kDevice || value == start.value_of(option.name)) continue;
      all.emplace_back(start).set(fmt::format("{}={}", option.name, value));
    }
  }
  return all;
}

/// A picture as a frame buffer's words, so that the many frames of a search need no converting.
class WordCheck {
 public:
  /// Alpha counts only if `compared` has it.
  WordCheck(const Image<Argb>& picture, const PixelLayout& stored, const PixelLayout& compared)
      : words_(map_pixels(picture, [&](Argb colour) { return from_argb(colour, stored); })),
        mask_(from_argb(compared[kAlpha] == 0 ? 0xffffff : 0xffffffff, stored)) {}

  [[nodiscard]] std::size_t misses_in(const Frame& frame) const {
    std::size_t misses = 0;
    for (std::size_t i = 0; i < words_.pixels.size(); ++i)
      misses += ((frame.colour[i] ^ words_.pixels[i]) & mask_) != 0 ? 1 : 0;
    return misses;
  }

 private:
  Image<std::uint32_t> words_;
  std::uint32_t mask_;
};

/// How many pixels differ under some settings.
using Distance = FunctionRef<std::size_t(const Settings&)>;

void try_every_combination(Diagnosis& best, Distance distance) {
  int fewest = 0;
  for (const Candidate& candidate : candidates_around(best.settings)) {
    const std::size_t nearest = distance(best.settings);
    if (nearest == 0 && candidate.changes > fewest) break;
    if (candidate.changes == 0) continue;
    if (const std::size_t found = distance(candidate.settings); found < nearest) {
      best.settings = candidate.settings;
      best.rivals.clear();
      fewest = candidate.changes;
    } else if (found == nearest && candidate.changes == fewest) {
      best.rivals.push_back(candidate.settings);
    }
  }
}

/// Changes one switch at a time while that helps, and then undoes the changes that do nothing.
Settings improved(Settings settings, const Settings& start, Distance distance) {
  while (distance(settings) > 0) {
    const Settings next = std::ranges::min(neighbours_of(settings), {}, distance);
    if (distance(next) >= distance(settings)) break;
    settings = next;
  }
  for (const std::string& undoing : start.changes_from(settings)) {
    Settings simpler = settings;
    simpler.set(undoing);
    if (distance(simpler) <= distance(settings)) settings = simpler;
  }
  return settings;
}

Settings like(Settings settings, const Preset& preset) {
  settings.set(fmt::format("like={}", preset.name));
  return settings;
}

// A real program's faults touch the same pixels, so one alone may bring the pictures no nearer.
// The search therefore starts from whole programs too.
void try_presets(Diagnosis& best, Distance distance) {
  constexpr std::size_t kMostStarts = 3;
  const Settings start = best.settings;
  std::vector<Settings> starts{start};
  for (const Preset& preset : start.model().presets) starts.push_back(like(start, preset));
  std::ranges::stable_sort(starts, {}, distance);
  const auto rank = [&](const Settings& settings) {
    return std::pair(distance(settings), settings.changes_from(start).size());
  };
  for (const Settings& from : std::span(starts).first(std::min(starts.size(), kMostStarts))) {
    if (const Settings found = improved(from, start, distance); rank(found) < rank(best.settings))
      best.settings = found;
    if (distance(best.settings) == 0) break;
  }
  const std::size_t changes = rank(best.settings).second;
  if (changes == 0) return;
  for (const Settings& other : changes == 1 ? neighbours_of(start) : std::vector<Settings>()) {
    if (other.label() != best.settings.label() && rank(other) == rank(best.settings))
      best.rivals.push_back(other);
  }
  for (const Preset& preset : start.model().presets) {
    const auto has = [&](const std::string& change) {
      return std::ranges::count(preset.switches, change) > 0;
    };
    if (best.preset == nullptr && std::ranges::all_of(best.settings.changes_from(start), has) &&
        distance(like(start, preset)) == distance(best.settings))
      best.preset = &preset;
  }
}

/// Not 0 where a pixel and its four neighbours are all covered by the same triangles.
Image<std::uint16_t> interior_of(Size size, FunctionRef<void(Rasterizer&)> draw) {
  Image<std::uint64_t> marks(size);
  std::uint64_t mark = 0;
  const auto add_span = [&](bool is_first, int left, int right, int y) {
    if (is_first) mark = std::rotl((mark + 1) * 0x9e3779b97f4a7c15, 29);
    for (int x = left; y < size.height && x < std::min(right, size.width); ++x)
      marks.at(x, y) += mark;
  };
  Rasterizer rasterizer(Backend::scalar, make_span_walker(add_span));
  draw(rasterizer);
  return generate_image(size, [&](int x, int y) -> std::uint16_t {
    const auto is_alike = [&](int right, int down) {
      return marks.at(x, y) == marks.at(std::clamp(x + right, 0, size.width - 1),
                                        std::clamp(y + down, 0, size.height - 1));
    };
    return is_alike(-1, 0) && is_alike(1, 0) && is_alike(0, -1) && is_alike(0, 1) ? 1 : 0;
  });
}

}  // namespace

PixelLayout layout_to_compare(const Frame& frame, const Image<Argb>& picture) {
  return std::ranges::all_of(picture.pixels, is_opaque) ? without_alpha(frame.layout)
                                                        : frame.layout;
}

Diagnosis diagnose(const Replay& trace, std::optional<std::size_t> which,
                   FunctionRef<Image<Argb>(Size)> read_picture, const std::string& name,
                   Rasterizer& rasterizer) {
  Frame frame;
  which = trace.play(trace.settings, {which}, rasterizer, frame).pictures - 1;
  Image<Argb> picture = read_picture(frame.size);
  if (frame.size != picture.size) {
    throw Error(fmt::format(
        "{}: the picture is {}x{} and the trace draws {}x{}; capture the frame "
        "buffer unscaled",
        name, picture.size.width, picture.size.height, frame.size.width, frame.size.height));
  }
  const PixelLayout layout = layout_to_compare(frame, picture);
  const WordCheck check(picture, frame.layout, layout);
  std::map<std::string, std::size_t> known{{trace.settings.label(), check.misses_in(frame)}};
  const auto distance = [&](const Settings& settings) {
    const auto [entry, is_new] = known.try_emplace(settings.label());
    if (is_new) {
      trace.play(settings, {which}, rasterizer, frame);
      entry->second = check.misses_in(frame);
    }
    return entry->second;
  };

  Diagnosis best{.settings = trace.settings, .differing_at_first = distance(trace.settings)};
  if (best.differing_at_first == 0) return best;
  (trace.settings.model().presets.empty() ? try_every_combination : try_presets)(best, distance);
  trace.play(best.settings, {which}, rasterizer, frame);
  const Image<Argb> nearest = at_precision(frame.to_image(), layout);
  const Image<Argb> theirs = at_precision(std::move(picture), layout);
  best.remains = difference_between(nearest, theirs);
  if (!best.remains.worst) return best;
  const auto interior = interior_of(theirs.size, [&](Rasterizer& watcher) {
    trace.play(best.settings, {.picture = which, .is_watched = true}, watcher, frame);
  });
  best.interior = difference_between(nearest, theirs, {.mask = &interior});
  return best;
}

std::vector<std::string> describe_faults(const Settings& found, const Settings& expected) {
  std::vector<std::string> faults;
  for (const Switch& option : found.model().switches) {
    if (found.value_of(option.name) == expected.value_of(option.name)) continue;
    const auto index =
        std::ranges::find(option.values, found.value_of(option.name)) - option.values.begin();
    faults.push_back(fmt::format(
        "{} ({}={})", index == 0 ? "the trace's set line is ignored" : option.meanings[index - 1],
        option.name, option.values[index]));
  }
  return faults;
}

}  // namespace retrobump::lab
