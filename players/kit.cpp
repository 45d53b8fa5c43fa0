#include "players/kit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "base/names.hpp"
#include "formats/gzip.hpp"
#include "hwmodels/provenance.hpp"
#include "hwmodels/pvr2/driver/choices.hpp"
#include "hwmodels/pvr2/driver/dump_file.hpp"
#include "hwmodels/voodoo/driver/choices.hpp"
#include "hwmodels/voodoo/trace.hpp"
#include "lab/compare/difference.hpp"
#include "players/direct3d/chips.hpp"
#include "players/dreamcast/elf.hpp"
#include "players/dreamcast/list.hpp"
#include "players/embedded.hpp"
#include "players/voodoo/list.hpp"
#include "raster/error.hpp"

namespace retrobump::players {
namespace {

constexpr std::array<std::string_view, 3> kPlayerFolders{"direct3d", "dreamcast", "voodoo"};

std::string_view folder_of(PlayerKind kind) { return kPlayerFolders[static_cast<int>(kind)]; }

PlayerKind player_for(const Settings& settings) {
  const std::string_view format = settings.model().trace_format;
  if (!settings.caveat().empty())
    throw Error(fmt::format("it is for {}, and {}", settings.label(), settings.caveat()));
  if (format == voodoo::kTraceFormat) return PlayerKind::voodoo;
  if (format == pvr2::kTraceFormat) return PlayerKind::dreamcast;
  if (format == g400::kTraceFormat || format == geforce2::kTraceFormat) return PlayerKind::direct3d;
  throw Error(fmt::format("there is no player for a {}; Direct3D 7 cannot state one", format));
}

/// Notepad on Windows 98, and DOS, need both characters.
std::string with_dos_line_ends(std::string_view text) {
  std::string result;
  for (const char c : text) result += c == '\n' ? "\r\n" : std::string(1, c);
  return result;
}

bool is_device_name(std::string_view name) {
  const bool is_port = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt"));
  return is_port || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

CommandList direct3d_list(const Model& model, TraceReader& reader) {
  if (model.trace_format == g400::kTraceFormat)
    return direct3d::list_for(direct3d::picture_of(g400::Trace(reader)));
  return direct3d::list_for(direct3d::picture_of(geforce2::Trace(reader)));
}

/// A version 1 trace may draw outside its frame, or use a state that it reads in its own way.
void check_rehearsal(const dos::Take& take, const Settings& settings, const Image<Argb>& expected,
                     Rasterizer& rasterizer) {
  const ImageFile file("", dos::rehearse(take, voodoo::variant_of(settings), rasterizer));
  const lab::Difference found = lab::difference_between(file.colours(), expected);
  if (!found.first) return;
  throw Error(fmt::format(
      "a card would draw {} pixels otherwise, the first at {},{}; clip each draw to the frame, and "
      "use no state that only a version 1 trace has",
      found.differing_pixels, found.first->x, found.first->y));
}

}  // namespace

bool is_dump(const std::string& path) {
  if (pvr2::dump_in_folder(path)) return true;
  // A pipe can be read only once.
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent) &&
         pvr2::read_dump(
             {.name = path, .open = [&] { return open_unzipped(path); }, .is_on_disk = true});
}

Kit::Kit(const Registry& registry, Rasterizer& rasterizer, KitOptions options)
    : registry_(&registry), rasterizer_(&rasterizer), options_(std::move(options)) {}

void Kit::add(const std::string& path, const std::string& title) {
  Entry entry{path};
  try {
    with_float_mode(FloatMode::ieee, [&] { play(entry, title); });
  } catch (const Error& error) {
    const std::string reason = error.what();
    entry = {.source = path, .refusal = reason.starts_with(path) ? reason : path + ": " + reason};
  }
  entries_.push_back(std::move(entry));
}

void Kit::play(Entry& entry, const std::string& title) {
  if (is_dump(entry.source)) {
    throw Error(
        "a dump holds lists that are already laid out in a console's memory, and the player takes "
        "only the polygons of a pvr2-frame");
  }
  std::string text = read_unzipped(entry.source);
  if (options_.chip) text = dos::restated_for(*options_.chip, std::move(text));
  const Replay replay = registry_->read_trace(text, entry.source, options_.switches);
  const Settings& settings = replay.settings;
  const PlayerKind kind = player_for(settings);
  Frame frame;
  replay.draw(*rasterizer_, frame);
  const Image<Argb> expected = lab::at_precision(frame.to_image(), frame.layout);

  const std::string name = free_name(kind, title);
  const auto add_file = [&](std::string_view folder, std::string_view ending, std::string bytes) {
    files_.push_back(
        {fmt::format("{}/{}/{}.{}", folder_of(kind), folder, name, ending), std::move(bytes)});
  };
  TraceReader reader(text, entry.source);
  if (kind == PlayerKind::direct3d) {
    add_file("lists", "lst", direct3d_list(settings.model(), reader).bytes());
  } else if (kind == PlayerKind::dreamcast) {
    pvr2::Trace trace(reader);
    trace.state.variant = pvr2::variant_of(settings);
    const CommandList list = dreamcast::list_for(trace, fmt::format("pictures/{}.bmp", name));
    const std::string program = std::string(embedded_file("dreamcast/guest.bin")) + list.bytes();
    add_file("programs", "elf", dreamcast::elf_of(program));
    add_file("programs", "bin", program);
  } else {
    const dos::Take take = dos::take_of(text, entry.source, *rasterizer_);
    check_rehearsal(take, settings, expected, *rasterizer_);
    dos::add_take(voodoo_list_, take, name);
  }
  add_file(kExpectedFolder, "png", encode_png(expected, provenance({&settings, 1}, name)));
  add_file("traces", "trace", std::move(text));
  entry.player = folder_of(kind);
  entry.name = name;
}

std::size_t Kit::count_of(PlayerKind kind) const {
  return std::ranges::count(entries_, folder_of(kind), &Entry::player);
}

// A name has only characters that every system of the period takes. DOS allows eight of them.
std::string Kit::free_name(PlayerKind kind, const std::string& title) const {
  constexpr std::size_t kLongestName = 64;
  std::string plain = lower_case(title.substr(0, kLongestName));
  std::ranges::replace_if(plain, std::not_fn(is_ascii_letter_or_digit), '-');
  if (kind == PlayerKind::voodoo) {
    std::string name = fmt::format("{:02}", count_of(kind) + 1);
    // A letter ends the number, so that no two names are the same.
    for (const char c : plain.substr(plain.starts_with("voodoo-") ? 7 : 0)) {
      const bool is_letter = c >= 'a' && c <= 'z';
      if (is_letter || (c != '-' && name.back() > '9'))
        name += is_letter ? static_cast<char>(c - 'a' + 'A') : c;
    }
    return name.substr(0, 8);
  }
  if (plain.empty() || plain.starts_with('-') || is_device_name(plain))
    plain = fmt::format("x{}", plain);
  std::string name = plain;
  for (int number = 2; std::ranges::count(entries_, name, &Entry::name) > 0; ++number)
    name = fmt::format("{}-{}", plain, number);
  return name;
}

std::string Kit::contents() const {
  std::string text = fmt::format(
      "{}. Each folder has a README of its own.\n"
      "No player has run on real hardware, or on real Windows.\n\n",
      kKitMarker);
  for (const Entry& entry : entries_) {
    text += entry.player.empty()
                ? fmt::format("refused: {}\n", entry.refusal)
                : fmt::format("{}/{}: {}\n", entry.player, entry.name, entry.source);
  }
  return text;
}

std::vector<Kit::File> Kit::files() && {
  const auto add_file = [&](PlayerKind kind, std::string_view name, std::string_view bytes) {
    if (count_of(kind) > 0)
      files_.push_back({fmt::format("{}/{}", folder_of(kind), name), std::string(bytes)});
  };
  using enum PlayerKind;
  for (const PlayerKind kind : {direct3d, dreamcast, voodoo}) {
    add_file(kind, "README.txt",
             with_dos_line_ends(embedded_file(fmt::format("{}/README.txt", folder_of(kind)))));
    // An empty folder would be lost in most ways of copying.
    add_file(kind, "pictures/about.txt", "The player saves its pictures here.\r\n");
  }
  add_file(direct3d, "PLAY.EXE", embedded_file("direct3d/PLAY.EXE"));
  add_file(direct3d, "FULL.BAT", "PLAY.EXE /full\r\n");
  add_file(voodoo, "PLAY.COM", embedded_file("voodoo/PLAY.COM"));
  add_file(voodoo, "PLAY.LST", dos::file_of(std::move(voodoo_list_)));
  files_.push_back({kKitMarkerFile, with_dos_line_ends(contents())});
  return std::move(files_);
}

}  // namespace retrobump::players
