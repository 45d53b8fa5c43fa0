#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "app/commands/common.hpp"
#include "app/commands/progress.hpp"
#include "base/names.hpp"
#include "formats/files.hpp"
#include "formats/image_file.hpp"
#include "formats/raw_picture.hpp"
#include "lab/compare/difference.hpp"
#include "raster/error.hpp"

namespace retrobump::commands {
namespace {

namespace fs = std::filesystem;

class Comparer {
 public:
  explicit Comparer(const DiffOptions& options)
      : options_(&options),
        raw_(layout_named(options.raw)),
        precision_(layout_named(options.precision)) {
    // A 16-bit dump does not say how its monitor widened the channels.
    if (!precision_ && raw_ && (*raw_)[kBlue] < 8) precision_ = raw_;
    if (!options.mask.empty()) mask_ = ImageFile::read(options.mask).greys();
  }

  [[nodiscard]] lab::Difference compare(const std::string& a, const std::string& b) const {
    const std::array files{open(a), open(b)};
    const Size size = common_size({a, b}, files);
    const lab::Comparing rules{options_->tolerance, mask_.empty() ? nullptr : &mask_};
    const auto both = [&](const auto& decode) {
      std::array<decltype(decode(0)), 2> pictures;
      ThreadPool(std::min(2, available_cores()))
          .for_each(2, FloatMode::ieee, [&](std::size_t side, int /*thread*/) {
            pictures[side] = decode(static_cast<int>(side));
          });
      return lab::difference_between(pictures[0], pictures[1], rules);
    };
    if (!precision_ && files[0] && files[1] &&
        (files[0]->has_16_bits() || files[1]->has_16_bits())) {
      return both([&](int side) { return files[side]->deep_colours(); });
    }
    return both([&](int side) {
      const std::string& name = side == 0 ? a : b;
      Image<Argb> picture = files[side] ? files[side]->colours()
                                        : decode_raw_picture(name, read_file(name), *raw_, size);
      if (precision_) picture = lab::at_precision(std::move(picture), *precision_);
      return picture;
    });
  }

 private:
  /// Nothing stands for a raw dump.
  [[nodiscard]] std::optional<ImageFile> open(const std::string& name) const {
    if (raw_ && !is_image_file(name)) return std::nullopt;
    return ImageFile::read(name);
  }

  [[nodiscard]] Size common_size(const std::array<std::string, 2>& names,
                                 const std::array<std::optional<ImageFile>, 2>& files) const {
    std::vector<std::pair<std::string, Size>> sizes;
    for (int side = 0; side < 2; ++side) {
      if (files[side]) sizes.emplace_back(names[side], files[side]->size());
    }
    if (!options_->size.empty()) sizes.emplace_back("--size", parse_size(options_->size));
    if (!mask_.empty()) sizes.emplace_back(options_->mask, mask_.size);
    if (sizes.empty()) throw Error(names[0] + ": a raw dump does not hold its size; give --size");
    for (const auto& [name, size] : sizes) {
      if (size == sizes[0].second) continue;
      throw Error(fmt::format("{} is {} and {} is {}; the sizes must be equal", sizes[0].first,
                              spell(sizes[0].second), name, spell(size)));
    }
    return sizes[0].second;
  }

  const DiffOptions* options_;
  std::optional<PixelLayout> raw_, precision_;
  Image<std::uint16_t> mask_;
};

Json json_of(const lab::Difference& found) {
  Json histogram = Json::array();
  for (std::size_t error = 0; error < found.histogram.size(); ++error) {
    if (found.histogram[error] > 0) histogram.push_back({error, found.histogram[error]});
  }
  return {{"differing_pixels", found.differing_pixels},
          {"max_error", found.max_error()},
          {"first", found.first ? Json{found.first->x, found.first->y} : Json()},
          {"max_error_rgba", found.max_errors},
          {"white", found.white},
          {"histogram", histogram}};
}

void print_difference(std::ostream& out, const lab::Difference& found) {
  out << fmt::format("{} of {} pixels differ\n", found.differing_pixels, found.errors.size.area());
  if (found.max_error() == 0) return;
  out << fmt::format("Largest error in red, green, blue, alpha: {} (of {})\n",
                     fmt::join(found.max_errors, ", "), found.white);
  if (const auto& pixel = found.first) {
    out << fmt::format("First at {},{}: ({}) against ({})\n", pixel->x, pixel->y,
                       fmt::join(pixel->a, ", "), fmt::join(pixel->b, ", "));
  }
  out << "      Error    Pixels\n";
  for (int low = 1; low <= found.max_error(); low *= 2) {
    std::size_t count = 0;
    for (int error = low; error < 2 * low; ++error) count += found.histogram[error];
    out << fmt::format("{:>11} {:9}\n", low == 1 ? "1" : fmt::format("{}-{}", low, 2 * low - 1),
                       count);
  }
}

/// Pictures are paired by their paths without the extension.
std::map<std::string, std::array<std::string, 2>> pair_up(const DiffOptions& options) {
  std::map<std::string, std::array<std::string, 2>> pairs;
  for (int side = 0; const std::string& folder : {options.a, options.b}) {
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
      const bool is_dump = extension_of(path) == ".raw" || extension_of(path) == ".bin";
      if (!is_image_file(path) && (options.raw.empty() || !is_dump)) continue;
      std::string& slot =
          pairs[path.lexically_relative(folder).replace_extension().generic_string()][side];
      if (!slot.empty()) {
        throw Error(fmt::format("{} and {} have one name; keep one", slot, path.string()));
      }
      slot = path.string();
    }
    ++side;
  }
  if (pairs.empty()) throw Error(options.a + ": neither folder holds a picture; check the names");
  return pairs;
}

int diff_folders(const Context& context, const DiffOptions& options, const Comparer& comparer) {
  if (!options.output.empty()) throw Error("a heat map needs two pictures; leave out -o");
  Json rows = Json::array();
  std::string table;
  std::size_t passed = 0;
  Progress progress(context);
  const auto pairs = pair_up(options);
  for (const auto& [name, files] : pairs) {
    progress.show(rows.size(), pairs.size());
    Json row;
    std::string problem = "missing from " + (files[0].empty() ? options.a : options.b);
    try {
      if (!files[0].empty() && !files[1].empty()) {
        const lab::Difference found = comparer.compare(files[0], files[1]);
        row = json_of(found);
        problem = !found.first
                      ? ""
                      : fmt::format("{} pixels by up to {}, first at {},{}", found.differing_pixels,
                                    found.max_error(), found.first->x, found.first->y);
      }
    } catch (const Error& error) {
      problem = error.what();
    }
    row.update({{"name", name}, {"passed", problem.empty()}, {"problem", problem}});
    rows.push_back(row);
    passed += problem.empty() ? 1 : 0;
    table +=
        one_line(problem.empty() ? "pass  " + name : fmt::format("FAIL  {}: {}", name, problem)) +
        '\n';
  }
  if (options.json) {
    print_json(context, {{"passed", passed}, {"failed", rows.size() - passed}, {"files", rows}});
  } else {
    context.out << table << passed << " of " << rows.size() << " pass\n";
  }
  return passed == rows.size() ? 0 : 1;
}

}  // namespace

int diff(const Context& context, const DiffOptions& options) {
  const Comparer comparer(options);
  if (fs::is_directory(options.a) && fs::is_directory(options.b)) {
    return diff_folders(context, options, comparer);
  }
  check_png_output(options.output, {options.a, options.b, options.mask});
  check_apart_from_results(options.output);
  const lab::Difference found = comparer.compare(options.a, options.b);
  if (!options.output.empty()) write_file(options.output, encode_png(lab::heat_map(found)));
  if (found.first && found.max_errors == lab::Rgba{0, 0, 0, found.max_error()}) {
    print_notes(context, {"only alpha differs; --precision 888 leaves it out"});
  }
  if (options.json) {
    print_json(context, json_of(found));
  } else {
    print_difference(context.out, found);
  }
  return found.first ? 1 : 0;
}

}  // namespace retrobump::commands
