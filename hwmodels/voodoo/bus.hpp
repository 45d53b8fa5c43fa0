// A whole card, as its PCI bus shows it. docs/voodoo-device.md shows how an emulator uses it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hwmodels/voodoo/command_fifo.hpp"
#include "hwmodels/voodoo/draw_queue.hpp"
#include "hwmodels/voodoo/texture_unit.hpp"
#include "hwmodels/voodoo/triangle_registers.hpp"

namespace retrobump::voodoo {

/// Each memory has 1, 2 or 4 MiB.
struct Card {
  Chip chip = Chip::voodoo2;
  int frame_buffer_mib = 4;
  std::array<int, kTextureUnits> texture_mib{4, 4};  ///< The second is 0 on a card with one TMU.

  [[nodiscard]] int texture_units() const { return texture_mib[1] == 0 ? 1 : 2; }
  bool operator==(const Card&) const = default;
};

/// What a version 1 trace draws on: one colour buffer and one aux buffer, of any size.
struct PlainFrame {
  Chip chip = Chip::voodoo2;
  Size size;
  bool has_wide_vertices = false;  ///< An extension: vertices do not wrap at 2048 pixels.
};

/// Where the monitor's beam is. The model has no clock of its own.
struct Beam {
  int row = 0;
  int column = 0;
  bool is_in_retrace = false;
};

enum class Gamma { off, on };

/// Triangles are drawn when something needs their pixels, so any call may take a frame's time. A
/// call that throws an Error leaves the card usable.
class Bus {
 public:
  /// The card at power-on. The rasterizer must outlive it.
  Bus(const Card& card, Rasterizer& rasterizer, Variant variant = {});
  /// Draws one frame, which finish() completes.
  Bus(const PlainFrame& plain, Variant variant, Rasterizer& rasterizer, Frame& frame);
  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;
  ~Bus() = default;

  // Addresses count from the card's base. Each throws an Error for one that is misaligned or too
  // high, and for whatever the model does not cover.
  void write(std::uint32_t address, std::uint32_t data);
  void write_half(std::uint32_t address, std::uint16_t data);
  std::uint32_t read(std::uint32_t address);

  /// The word at 0x40 of PCI configuration space.
  void set_init_enable(std::uint32_t word);
  /// Until this is called the beam moves on with each read of it, so that no program waits for
  /// ever.
  void set_beam(const Beam& beam) { beam_ = beam; }

  /// What the video registers say. It is 0x0 until a program has set them.
  [[nodiscard]] Size display_size() const;
  /// Whether the monitor shows this card, and not the VGA's picture.
  [[nodiscard]] bool is_on_monitor() const { return held_.fbi.fields(kFbiInit0).bit(0); }
  /// The top left of the front buffer: RGB565 words, or 0xRRGGBB through the gamma table.
  void show(Frame& frame, Size size, Gamma gamma = Gamma::off);
  void show(Frame& frame, Gamma gamma = Gamma::off) { show(frame, display_size(), gamma); }
  /// Called just after each swap, also one from the FIFO. It may call show() and use().
  std::function<void()> on_swap;

  /// The whole state of the card.
  [[nodiscard]] std::string save();
  /// Throws an Error, and changes nothing, unless the bytes were saved from a card like this one.
  void restore(std::string_view saved);

  /// Hands `sink` a version 2 trace of all that follows, in pieces. It must be called at power-on,
  /// and a null sink ends the recording.
  void record(std::function<void(std::string_view)> sink);

  /// Draws whatever is waiting.
  void flush() { queue_.flush(); }
  /// Goes on with another rasterizer. Throws an Error for a plain frame.
  void use(Rasterizer& rasterizer) { queue_.use(rasterizer); }
  /// Completes a plain frame, after which the bus takes no more writes.
  void finish();

  // For a capture that starts in mid-run.
  /// A write to a register, whether or not the FIFO is on.
  void write_register(std::uint32_t address, std::uint32_t data);
  void load_frame_buffer(std::string_view bytes);
  void load_texture_memory(int tmu, std::string_view bytes);
  /// Holds until a write to the init registers changes their own layout.
  void impose_layout(const Layout& layout, int front);
  [[nodiscard]] const Layout& layout() const { return held_.layout; }

 private:
  static constexpr std::uint32_t kWhollyInside = 0xffffffff;

  /// Everything that the card remembers outside its memories. Any bits are a valid state, once the
  /// buffers' numbers and the layout have been checked.
  struct Held {
    RegisterFile fbi;
    std::array<TextureRegisters, kTextureUnits> tmu;
    std::uint32_t trex_init1 = 0;
    std::uint32_t init_enable = 0;
    HeldTriangle triangle{};
    SetupUnit setup;
    Layout layout;
    std::uint32_t front = 0, back = 1;
    std::array<std::uint32_t, 8> dac{};
    std::uint32_t dac_answer = 0;
    std::array<Argb, 33> gamma{};
  };

  [[nodiscard]] bool is_voodoo2() const { return card_.chip == Chip::voodoo2; }
  [[nodiscard]] int y_origin() const { return held_.fbi.fields(kFbiInit3).bits(31, 22); }
  [[nodiscard]] bool has_fifo_on() const { return held_.fbi.fields(kFbiInit7).bit(8); }
  void check_address(std::uint32_t address, std::uint32_t alignment);

  // bus.cpp: where writes go, and reads.
  void write_anywhere(std::uint32_t address, std::uint32_t data);
  void write_control(Chips chips, std::uint32_t offset, std::uint32_t data);
  void write_memory(std::uint32_t address, std::uint32_t data, std::uint32_t enabled);
  void write_fbi(std::uint32_t offset, std::uint32_t data);
  void write_init(std::uint32_t offset, std::uint32_t data);
  void write_tmu(int tmu, std::uint32_t offset, std::uint32_t data);
  void write_dac(RegisterWord data);
  void write_fifo(std::uint32_t address, std::uint32_t data);
  void run_fifo();
  void take_packet(const std::uint16_t* halves, std::uint32_t length);
  bool run_command(std::uint32_t offset, std::uint32_t data);
  void swap_buffers(RegisterWord command);
  std::uint32_t read_register(std::uint32_t offset);
  std::uint32_t read_lfb(std::uint32_t address);
  Beam next_beam();

  // bus_drawing.cpp: from registers to draws.
  [[nodiscard]] State current_state() const;
  [[nodiscard]] std::optional<Target> target_of(int buffer) const;
  void prepare_draw(bool is_lfb_write);
  void bind_textures(HeldTriangle& triangle, std::size_t pixels);
  void draw_triangle();
  /// Queues what is not clipped, and returns how many pixels that is, or kWhollyInside.
  std::uint32_t submit(HeldTriangle& triangle, const Target& target, Rect extent);
  void write_lfb(std::uint32_t address, std::uint32_t data, std::uint32_t enabled);
  void send_through_pipeline(const LfbPixel& pixel, const Target& target);
  void fast_fill();
  void blit();
  void settle_counters();

  // bus_state.cpp: pictures, saved states and recording.
  void note(char command, std::uint32_t address, std::uint32_t data);

  Card card_;
  std::optional<PlainFrame> plain_;
  Variant variant_;
  Held held_;
  FrameMemory memory_;
  FifoMarks marks_;
  std::array<TextureUnit, kTextureUnits> tmus_;

  DrawQueue queue_;
  Snapshots snapshots_;
  Census census_{};
  Draw draw_;                  ///< What a triangle would be drawn with.
  bool is_draw_stale_ = true;  ///< A register has changed since.
  bool is_draw_new_ = true;    ///< The queue has not seen it.
  std::shared_ptr<const FogTable> fog_table_;
  std::uint64_t decoded_at_flush_ = 0;
  std::vector<std::uint32_t> packet_;
  PacketLengths length_of_packet_;

  std::optional<Beam> beam_;
  int beam_reads_ = 0;
  bool is_fresh_ = true;
  bool is_finished_ = false;
  bool is_in_swap_ = false;
  std::function<void(std::string_view)> sink_;
  Size recorded_size_;
};

}  // namespace retrobump::voodoo
