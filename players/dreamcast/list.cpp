// The constants are those that KallistiOS gives the chip. None of this has run on a console.
#include "players/dreamcast/list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hwmodels/pvr2/dump.hpp"
#include "players/dreamcast/blocks.hpp"
#include "players/dreamcast/registers.hpp"
#include "raster/error.hpp"

namespace retrobump::players::dreamcast {
namespace {

using pvr2::kTileSide;

constexpr Size kVideoSize{640, 480};
constexpr std::uint32_t kMebibyte = 1 << 20;

// Places in the 32-bit view. The parameters lie between the textures and the background.
constexpr std::uint32_t kMostTextureBytes = 4 * kMebibyte;
constexpr std::uint32_t kBackgroundAt = 0x2fff00;
constexpr std::uint32_t kBlocksAt = 0x300000;
constexpr std::uint32_t kTilesAt = 0x3f0000;
constexpr std::uint32_t kFrameAt = 0x600000;
constexpr std::uint32_t kBlockBytes = 128;  ///< Of pointers to a tile's triangles.

// Places in main memory, above the program.
constexpr std::uint32_t kFileNameAt = 0x8cdff000;
constexpr std::uint32_t kFileAt = 0x8ce00000;

/// Those that have polygons, in the order in which they are drawn. The opaque list is always there.
std::vector<ListKind> lists_in(const pvr2::Trace& trace) {
  std::vector<ListKind> kinds;
  for (const ListKind& kind : kListKinds) {
    const auto is_in_it = [&](const pvr2::Draw& draw) { return draw.polygon.list == kind.list; };
    if (kinds.empty() || std::ranges::any_of(trace.draws, is_in_it)) kinds.push_back(kind);
  }
  return kinds;
}

class FrameWriter {
 public:
  explicit FrameWriter(const pvr2::Trace& trace)
      : trace_(&trace),
        lists_(lists_in(trace)),
        file_{trace.state.size,
              trace.state.output.mode == pvr2::PackMode::argb8888 ? kArgb8888 : kRgb565},
        tiles_(pvr2::tiles_in(file_.size)),
        pitch_(kVideoSize.width * file_.pixel_bytes()),
        texture_bytes_((pvr2::end_of_textures(trace.memory(), trace.draws) + 3) / 4 * 4),
        parameters_at_(texture_bytes_ > 2 * kMebibyte ? 2 * kMebibyte : kMebibyte) {}

  void check_that_it_fits() const {
    if (file_.size.width > kVideoSize.width || file_.size.height > kVideoSize.height)
      throw Error("a Dreamcast shows at most 640x480 pixels; make the frame smaller");
    if (texture_bytes_ > kMostTextureBytes) {
      throw Error(
          fmt::format("its textures reach byte {:x}, and the player needs the memory from {:x} up",
                      texture_bytes_, kMostTextureBytes));
    }
    std::size_t parameter_bytes = 0;
    std::size_t pointers = 0;
    for (const pvr2::Draw& draw : trace_->draws) {
      const pvr2::IspWord isp = draw.polygon.isp;
      const std::size_t vertex_words = 4 + (isp.is_textured() ? 2 : 0) + (isp.has_offset() ? 1 : 0);
      parameter_bytes +=
          draw.triangles.list.size() * 4 * (3 + (draw.are_sprites ? 4 : 3) * vertex_words);
      for (const Triangle& triangle : draw.triangles.list) {
        pointers += tiles_along(kScreenX, tiles_.width, draw, triangle) *
                    tiles_along(kScreenY, tiles_.height, draw, triangle);
      }
    }
    // The last word of a full block leads to the next.
    const std::size_t blocks = lists_.size() * tiles_.area() + pointers / (kBlockBytes / 4 - 1);
    if (parameter_bytes > kBackgroundAt - parameters_at_ ||
        (blocks + 2) * kBlockBytes > kTilesAt - kBlocksAt)
      throw Error("its triangles do not fit in video memory beside its textures; send fewer");
  }

  void start_chip() {
    set({{kSoftReset, 3},
         {kSoftReset, 0},
         {kSdramCfg, 0x15d1c951},
         {kSdramRefresh, 0x20},
         {kFbBurstctrl, 0x93f39}});
    pvr2::RegisterFile file;
    pvr2::set_shading_registers(trace_->state, trace_->memory().registers, file);
    pvr2::set_output_registers(trace_->state, kFrameAt, pitch_, file);
    const auto copy = [&](pvr2::Register name, int entries = 1) {
      for (int entry = 0; entry < entries; ++entry) {
        list.add_to_run(Operation::write, kRegisterFile + at_bit(0, name) + 4 * entry,
                        file.at(name, entry).word);
      }
    };
    using enum pvr2::Register;
    for (const pvr2::Register name :
         {span_sort_cfg,  fb_w_ctrl,    fb_w_linestride, fb_w_sof1,   fb_x_clip,     fb_y_clip,
          fpu_shad_scale, fpu_cull_val, fpu_param_cfg,   half_offset, fpu_perp_val,  isp_backgnd_d,
          isp_feed_cfg,   fog_col_ram,  fog_col_vert,    fog_density, fog_clamp_max, fog_clamp_min,
          text_control,   scaler_ctl,   pal_ram_ctrl,    y_coeff,     pt_alpha_ref})
      copy(name);
    copy(fog_table, pvr2::FogTable::kEntries);
    copy(palette_ram, static_cast<int>(trace_->memory().registers.palette.size()));
  }

  /// A loader that has found a television has left an interlaced timing, which is kept.
  void start_video() {
    constexpr std::uint32_t kIsInterlaced = 1 << 4;
    constexpr std::uint32_t kHasVgaClock = 1 << 23;
    const std::uint32_t row_words = pitch_ / 4;
    const std::uint32_t mode =
        1 | at_bit(2, file_.pixel_bytes() - 1) | at_bit(4, trace_->state.concat.value_or(0));
    list.add(Operation::fill, {kPlainView + kFrameAt, row_words * kVideoSize.height, 0});
    set({{kFbRSof1, kFrameAt}, {kFbRSof2, kFrameAt + pitch_}, {kVoControl, 0x160000}});
    when({kSpgControl, kIsInterlaced, kIsInterlaced}, [&] {
      set({{kFbRSize, at_bit(20, row_words + 1) | at_bit(10, 239) | (row_words - 1)},
           {kFbRCtrl, mode},
           {kSpgVblankInt, halves(21, 260)}});
    });
    when({kSpgControl, kIsInterlaced, 0}, [&] {
      set({{kSpgControl, 0x100},
           {kSpgHblank, halves(126, 837)},
           {kSpgLoad, halves(524, 857)},
           {kSpgVblank, halves(36, 516)},
           {kVoStartx, 172},
           {kVoStarty, halves(40, 40)},
           {kFbRSize, at_bit(20, 1) | at_bit(10, 479) | (row_words - 1)},
           {kFbRCtrl, mode | kHasVgaClock},
           {kSpgVblankInt, halves(21, 520)}});
    });
  }

  void upload_textures() {
    if (texture_bytes_ == 0) return;
    list.add(Operation::fill, {kTextureView, texture_bytes_ / 4, 0});
    const std::span halves = trace_->memory().words();
    for (std::size_t i = 0; i < halves.size(); i += 2) {
      const std::uint32_t next = i + 1 < halves.size() ? halves[i + 1] : 0;
      list.add_to_run(Operation::write, kTextureView + 2 * i, halves[i] | next << 16);
    }
  }

  void lay_out_tiles() {
    constexpr std::uint32_t kUnused = 1U << 31;
    constexpr std::uint32_t kIsLast = 1U << 31;
    constexpr std::uint32_t kIsPresorted = 1 << 29;
    constexpr std::uint32_t kWritesNothing = 1 << 28;
    const auto count = static_cast<std::uint32_t>(tiles_.area());
    Words words{kWritesNothing, kUnused, kUnused, kUnused, kUnused, kUnused};
    for (std::uint32_t tile = 0; tile < count; ++tile) {
      words.push_back((tile + 1 == count ? kIsLast : 0) |
                      (trace_->state.sorts_translucent ? 0 : kIsPresorted) |
                      at_bit(8, tile / tiles_.width) | at_bit(2, tile % tiles_.width));
      std::array<std::uint32_t, 5> pointers{kUnused, kUnused, kUnused, kUnused, kUnused};
      for (const ListKind& kind : lists_) {
        // The accelerator lays out the lists' first blocks in the order of their codes.
        const auto before = static_cast<std::uint32_t>(
            std::ranges::count_if(lists_, [&](const ListKind& k) { return k.code < kind.code; }));
        pointers[kind.code] = kBlocksAt + kBlockBytes * (before * count + tile);
      }
      words.insert(words.end(), pointers.begin(), pointers.end());
    }
    list.add(Operation::write, {kPlainView + kTilesAt}, words);
  }

  void submit() {
    constexpr std::uint32_t kAcceleratorArea = 0x10;
    constexpr std::uint32_t kLargeBlocks = 3;
    std::uint32_t block_sizes = 0;
    for (const ListKind& kind : lists_) block_sizes |= kLargeBlocks << 4 * kind.code;
    set({{kTaOlBase, kBlocksAt},
         {kTaNextOpbInit, kBlocksAt + at_bit(0, lists_.size() * tiles_.area() * kBlockBytes)},
         {kTaOlLimit, kTilesAt - 2 * kBlockBytes},
         {kTaIspBase, parameters_at_},
         {kTaIspLimit, kBackgroundAt},
         {kTaGlobTileClip, halves(tiles_.height - 1, tiles_.width - 1)},
         {kTaAllocCtrl, block_sizes},
         {kTaListInit, 1U << 31}});
    list.add(Operation::wait, {kTaListInit, 0});  // reading it back lets the write finish
    list.add(Operation::write, {kQueueAreas}, Words{kAcceleratorArea, kAcceleratorArea});
    for (const ListKind& kind : lists_) {
      const Words blocks = blocks_of(kind, trace_->draws);
      await(kind.done, [&] { list.add(Operation::send, {kStoreQueue}, blocks); });
    }
  }

  void render() {
    constexpr std::uint32_t kBackgroundIsp = 0x90800000;
    constexpr std::uint32_t kBackgroundTsp = 0x20800440;
    constexpr std::uint32_t kOneWordOfColour = 1 << 24;
    const pvr2::FrameState& state = trace_->state;
    const std::uint32_t depth = float_word(state.background_depth);
    Words plane{kBackgroundIsp, kBackgroundTsp, 0};
    for (const Size corner : {Size{0, state.size.height}, Size{0, 0}, state.size}) {
      plane.insert(plane.end(),
                   {float_word(static_cast<float>(corner.width)),
                    float_word(static_cast<float>(corner.height)), depth, state.background_colour});
    }
    list.add(Operation::write, {kPlainView + kBackgroundAt}, plane);
    set({{kIspBackgndT, kOneWordOfColour | (kBackgroundAt - parameters_at_) << 1},
         {kParamBase, parameters_at_},
         {kRegionBase, kTilesAt}});
    await(kRendered, [&] { set({{kStartRender, 1}}); });
  }

  /// Gives the file's length.
  std::uint32_t copy_to_file() {
    const std::string header = file_.header();
    list.add(Operation::write, {kFileAt}, words_of(header));
    auto bytes = static_cast<std::uint32_t>(header.size());
    for (int y = file_.size.height - 1; y >= 0; --y, bytes += file_.row_bytes()) {
      list.add(Operation::copy,
               {kFileAt + bytes, file_.row_bytes() / 4, kPlainView + kFrameAt + pitch_ * y});
    }
    return bytes;
  }

  void return_through_dcload(std::uint32_t bytes, const std::string& picture) {
    enum Call : std::uint32_t { kWrite = 1, kOpen = 2, kClose = 3, kExit = 15 };
    constexpr std::uint32_t kMagicAt = 0x8c004004;
    constexpr std::uint32_t kEntryAt = 0x8c004008;
    constexpr std::uint32_t kCreatesAnew = 0x601;
    constexpr std::uint32_t kOpenFile = ~0U;
    constexpr int kFieldsShown = 120;
    const auto call = [&](Call which, std::uint32_t first, std::uint32_t second = 0,
                          std::uint32_t third = 0) {
      list.add(Operation::call_loader, {which, second, third}, Words{kEntryAt, first});
    };
    when({kMagicAt, ~0U, 0xdeadbeef}, [&] {
      list.add(Operation::write, {kFileNameAt}, words_of(picture));
      call(kOpen, kFileNameAt, kCreatesAnew, 0644);
      call(kWrite, kOpenFile, kFileAt, bytes);
      call(kClose, kOpenFile);
      // The loader takes the screen back.
      for (int field = 0; field < kFieldsShown; ++field) await(kVerticalBlank, [] {});
      call(kExit, 0);
      list.add(Operation::leave);
    });
  }

  void return_through_serial_port(std::uint32_t bytes) {
    constexpr std::uint32_t kDivisorFor115200 = 13;
    constexpr std::uint32_t kSendsAndReceives = 0x30;
    list.add(Operation::store_half, {kSerialControl, 0});
    list.add(Operation::store_half, {kSerialMode, 0});
    list.add(Operation::store_byte, {kSerialDivisor, kDivisorFor115200});
    list.add(Operation::store_half, {kSerialFifoControl, 0});
    await(kVerticalBlank, [] {});
    await(kVerticalBlank, [] {});  // the new rate needs a bit's time to settle
    list.add(Operation::store_half, {kSerialControl, kSendsAndReceives});
    list.add(Operation::transmit, {kFileAt, bytes, kSerialMode});
    list.add(Operation::halt);
  }

  CommandList list;

 private:
  static constexpr std::uint32_t halves(int high, int low) { return at_bit(16, high) | low; }

  /// How many tiles the accelerator may enter a triangle in: those of its bounding box.
  static std::size_t tiles_along(Coordinate axis, int tiles, const pvr2::Draw& draw,
                                 const Triangle& triangle) {
    const auto tile_of = [&](std::uint32_t vertex) {
      const float tile = draw.triangles.positions[vertex][axis] / kTileSide;
      return tile > 0 ? static_cast<int>(std::min(tile, static_cast<float>(tiles - 1))) : 0;
    };
    const auto [a, b, c] = triangle.corners;
    const auto [first, last] =
        std::minmax({tile_of(a), tile_of(b), tile_of(c), tile_of(draw.are_sprites ? c + 1 : c)});
    return last - first + 1;
  }

  void set(std::initializer_list<std::pair<Register, std::uint32_t>> values) {
    for (const auto& [address, word] : values) list.add_to_run(Operation::write, address, word);
  }

  void await(Event event, FunctionRef<void()> cause) {
    set({{kEvents, event}});
    cause();
    list.add(Operation::wait, {kEvents, event});
  }

  /// What `add` adds runs only under the condition.
  void when(Arguments condition, FunctionRef<void()> add) {
    CommandList outer = std::exchange(list, {});
    add();
    outer.add(Operation::when, condition, list.words());
    list = std::move(outer);
  }

  const pvr2::Trace* trace_;
  std::vector<ListKind> lists_;
  Bitmap file_;
  Size tiles_;
  std::uint32_t pitch_;
  std::uint32_t texture_bytes_;
  std::uint32_t parameters_at_;
};

}  // namespace

CommandList list_for(const pvr2::Trace& trace, const std::string& picture) {
  FrameWriter writer(trace);
  writer.check_that_it_fits();
  writer.start_chip();
  writer.start_video();
  writer.upload_textures();
  writer.lay_out_tiles();
  writer.submit();
  writer.render();
  const std::uint32_t bytes = writer.copy_to_file();
  writer.return_through_dcload(bytes, picture);
  writer.return_through_serial_port(bytes);
  constexpr std::uint32_t kRoomForGuest = 4096;
  if (writer.list.words().size_bytes() > kFileNameAt - kLoadAddress - kRoomForGuest)
    throw Error("it does not fit in a Dreamcast's main memory; send fewer polygons");
  return std::move(writer.list);
}

}  // namespace retrobump::players::dreamcast
