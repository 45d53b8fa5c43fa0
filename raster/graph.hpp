// How a model wires its stages together. `graph.run<stage>(a, b)` reads like a call to the pure
// function `stage`, and records one that the walker makes later on whole vectors.
// docs/architecture.md follows a trace through it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <type_traits>

#include "raster/error.hpp"
#include "raster/program/addresses.hpp"
#include "raster/program/identity.hpp"
#include "raster/program/loop.hpp"
#include "raster/program/value.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// A pixel's place in its tile, or a tile's first pixel in the frame.
struct Pixel {
  I32 x, y;
};

inline Pixel pixel_of(I32 position) { return {field(position, 8, 8), field(position, 16, 8)}; }

inline I32 pack_bytes(I32 blue, I32 green, I32 red, I32 alpha) {
  return pack_colour(kArgb8888, blue, green, red, alpha);
}

namespace detail {

inline Mask both(Mask a, Mask b) { return a & b; }
inline Mask same(I32 a, I32 b) { return a == b; }
inline I32 merge(Mask alive, I32 value, I32 stored) { return select(alive, value, stored); }
inline Mask doubt(Mask earlier, Mask first, Mask later) { return earlier | (first ^ later); }
inline Pixel make_pixel(I32 x, I32 y) { return {x, y}; }
inline std::array<I32, 4> channels_in(I32 colour, I32 /*position*/) {
  return {field(colour, 0, 8), field(colour, 8, 8), field(colour, 16, 8), field(colour, 24, 8)};
}

struct DepthWatcher;

}  // namespace detail

class CornerSource;

/// Describes one part of one pass. Its members may be called in any order, any number of times.
class Graph {
 public:
  explicit Graph(ProgramBuilder& builder) : builder_(&builder) {}

  /// Records a call. Arguments are Values or plain state; the result has the fastest of their
  /// rates.
  template <auto Function, class... Arguments>
  auto run(const Arguments&... arguments) {
    using Body = detail::LoopBody<Function, Arguments...>;
    static_assert(Body::kRate != Rate::constant && sizeof...(Arguments) <= kMaxOperands);
    using Result = Value<typename Body::Result, Body::kRate>;
    if constexpr (kLanes == 1 && requires { Function(value_now(arguments)...); }) {
      if (builder_->is_immediate()) return uniform<Body::kRate>(Function(value_now(arguments)...));
    }
    const std::array<ValueId, sizeof...(Arguments)> operands{id_of(arguments)...};
    if constexpr (!std::is_same_v<decltype(identities_of<Function>()), std::tuple<>>) {
      if (ValueId simpler{};
          builder_->takes_shortcuts() &&
          algebra::Rewriter(*builder_, operands).rewrite(identities_of<Function>(), simpler)) {
        return Result{simpler};
      }
    }
    return Result{builder_->call(detail::kLoopOf<Function, Arguments...>, operands)};
  }

  /// Records a call to a hand-written Kernel that looks beyond its own lane. Its operands are the
  /// mask of the fragments that are alive, and their positions.
  template <Kernel Function>
  Number run_across_fragments() {
    static constexpr Loop kLoop{Function,
                                Rate::fragment,
                                sizeof(I32),
                                KnownRange::any,
                                &detail::signature_of<Function>,
                                {OperandKind::truth}};
    const std::array operands{alive().id, position().id};
    builder_->opacity.see_neighbours();
    return {builder_->call(kLoop, operands)};
  }

  /// Two ways to wire one result: as the fact sheet has it, and a faster one that tests hold equal
  /// to it. For a shortcut that an identity cannot state.
  template <class Literal, class Fast>
  auto either(const Literal& literal, const Fast& fast) const {
    return builder_->takes_shortcuts() ? fast() : literal();
  }

  /// Promises that each channel is 0 to 255, which identities may then rely on.
  Channels assume_bytes(const Channels& colour) {
    for (const Number channel : colour) builder_->assume(channel.id, KnownRange::byte);
    return colour;
  }

  template <Rate R = Rate::fragment, class T>
  Value<T, R> uniform(const T& value) {
    return {id_of(value)};
  }
  Number constant(std::int32_t value) { return uniform(I32(value)); }
  Channels constant_colour(Argb colour) {
    return for_each_channel([&](Channel channel) { return constant(channel_of(colour, channel)); });
  }

  /// The bits of a member of the state that its struct lists in `kPerDraw`, so that draws may
  /// differ in it and still share a program (raster/key.hpp). Pass the member itself, and not a
  /// copy.
  template <class T>
  PerTriangle<I32> per_draw(const T& member) {
    if (const auto binding = builder_->binding_of(&member)) return bound_word(*binding);
    return uniform<Rate::triangle>(I32(std::bit_cast<std::int32_t>(member)));
  }
  Channels per_draw_colour(const Argb& member) {
    if (!builder_->binding_of(&member)) return constant_colour(member);
    const auto channels = run<detail::channels_in>(per_draw(member), position());
    return assume_bytes(for_each_channel([&](Channel channel) { return channels[channel]; }));
  }
  /// For load_quads(), on one of the draw's arrays or textures.
  PerTriangle<Addresses> addresses(const void* array) {
    const auto bound = BoundAddress::named_by(array);
    if (!bound) return uniform<Rate::triangle>(Addresses(array));
    return {builder_->call(detail::kBoundAddresses, std::array{bindings().id, id_of(*bound)})};
  }

  /// Counts from 0 within the pass.
  PerTriangle<I32> triangle_number() { return triangle_input(offsetof(TriangleInputs, number)); }

  PerTriangle<Pixel> tile_origin() {
    return run<detail::make_pixel>(triangle_input(offsetof(TriangleInputs, tile_left)),
                                   triangle_input(offsetof(TriangleInputs, tile_top)));
  }

  /// The walker's word for the fragment; see FragmentInputs.
  Number position() {
    return {builder_->input(Rate::fragment, offsetof(FragmentInputs, position), sizeof(I32))};
  }

  /// Within the tile.
  PerFragment<Pixel> pixel() { return run<pixel_of>(position()); }

  /// Discards the fragments that are not in `passed`: later writes leave their pixels alone.
  void keep(PerFragment<Mask> passed) {
    if (!alive_) {
      alive_ = gate(passed);
    } else if (const Mask* fixed = known(passed); fixed == nullptr || !all(*fixed)) {
      alive_ = run<detail::both>(*alive_, passed);
    }
  }

  /// The same, and adds to `tally` as the pass is drawn. That costs the pass most shortcuts.
  void keep_counting(PerFragment<Mask> passed, Tally* tally) {
    const auto count = [&](std::atomic<std::uint64_t>* total) {
      builder_->add_count(
          {(alive_ ? *alive_ : uniform(everywhere(true))).id, total, alive_.has_value()});
    };
    count(&tally->reached);
    keep(passed);
    count(&tally->passed);
  }

  /// Which fragments' pixels hold `mark`, which only their own triangle ever writes there.
  PerFragment<Mask> holds_mark(SpareBuffer buffer, Number mark) {
    const auto last = last_write(static_cast<int>(buffer));
    return last && last->value == mark ? last->alive : run<detail::same>(mark, read(buffer));
  }

  /// What the tile holds at each fragment that is alive.
  [[nodiscard]] Number read_colour() const { return read_buffer(kColourBuffer); }
  [[nodiscard]] Number read_depth() const { return read_buffer(kDepthBuffer); }
  [[nodiscard]] Number read(SpareBuffer buffer) const {
    return read_buffer(static_cast<int>(buffer));
  }

  /// Stores `word`. `colour` is what it was packed from, before any dither: measures read that.
  void write_colour(const Channels& colour, Number word) {
    if (builder_->is_measuring()) {
      write_buffer(kShownBuffer,
                   run<pack_bytes>(colour[kBlue], colour[kGreen], colour[kRed], constant(0)));
    }
    write_buffer(kColourBuffer, word);
  }
  void write_depth(Number word) { write_buffer(kDepthBuffer, word); }
  void write(SpareBuffer buffer, Number word) { write_buffer(static_cast<int>(buffer), word); }

  /// Makes `value` the outcome of a program that works on triangles only.
  template <class T>
  void yield(PerTriangle<T> value, SpanFinder find_spans = nullptr) {
    builder_->set_result(value.id, find_spans);
  }

  /// Shows values in a pixel's history, under a stage of the model's table. A history ends at the
  /// first Mask that is false. This adds no call to a program that draws.
  void probe(const char* stage, std::initializer_list<NamedValue> values) {
    if (kLanes > 1 || !builder_->is_recording()) return;
    for (const NamedValue& value : values) {
      builder_->add_probe({enclosing_stage_ != nullptr ? enclosing_stage_ : stage, value.name,
                           value.kind, value.ids, value.count});
    }
  }
  /// For probes of values that nothing else needs: calls `wire` only if a history is being taken.
  template <class Function>
  void for_history(const Function& wire) const {
    if (kLanes == 1 && builder_->is_recording()) wire();
  }
  /// Puts all probes that `wire` makes under one stage, for a unit that is borrowed on weaker
  /// evidence than its own.
  template <class Function>
  auto as_part_of(const char* stage, const Function& wire) {
    enclosing_stage_ = stage;
    const auto result = wire();
    enclosing_stage_ = nullptr;
    return result;
  }

 protected:
  /// Null unless the value is the same for every triangle and fragment. Good until the next call.
  template <class T, Rate R>
  [[nodiscard]] const T* known(Value<T, R> value) const {
    return reinterpret_cast<const T*>(builder_->constant_bytes(value.id));
  }

 private:
  friend struct detail::DepthWatcher;
  friend class CornerSource;

  struct Write {
    PerFragment<Mask> alive;
    Number value, kept;
  };

  PerFragment<Mask> alive() {
    if (!alive_) keep(uniform(everywhere(true)));
    return *alive_;
  }

  /// A pass's first test is its gate. Fused passes all go on with the first one's: they nearly
  /// always agree, and can then share all that depends on it. Where they differ is the doubt, and
  /// the walker runs such fragments through the passes one by one.
  PerFragment<Mask> gate(PerFragment<Mask> passed) {
    builder_->add_gate(passed.id);
    const PerFragment<Mask> first{*builder_->gate};
    if (passed == first) return first;
    const auto earlier =
        builder_->doubt ? PerFragment<Mask>{*builder_->doubt} : uniform(everywhere(false));
    builder_->doubt = run<detail::doubt>(earlier, first, passed).id;
    return first;
  }

  /// If an earlier pass of this program wrote the buffer.
  [[nodiscard]] std::optional<Write> last_write(int buffer) const {
    const auto operands =
        builder_->operands_of(builder_->buffer(buffer),
                              detail::kLoopOf<detail::merge, PerFragment<Mask>, Number, Number>);
    if (operands.empty()) return std::nullopt;
    return Write{{operands[0]}, {operands[1]}, {operands[2]}};
  }

  [[nodiscard]] Number read_buffer(int buffer) const {
    const auto last = last_write(buffer);
    return last && last->alive == alive_ ? last->value : Number{builder_->buffer(buffer)};
  }

  void write_buffer(int buffer, Number value) {
    const auto written = alive();
    const auto last = last_write(buffer);
    builder_->opacity.see_write({buffer, written.id, value.id, builder_->reads_tile(value.id)});
    const auto kept =
        last && last->alive == written ? last->kept : Number{builder_->buffer(buffer)};
    const ValueId merged = run<detail::merge>(written, value, kept).id;
    builder_->set_buffer(buffer, merged,
                         ProgramBuilder::is_loaded_word(kept.id, buffer)
                             ? Store<ValueId>{value.id, written.id}
                             : Store<ValueId>{merged});
  }

  template <class T, Rate R>
  ValueId id_of(const Value<T, R>& value) {
    return value.id;
  }
  template <class State>
  ValueId id_of(const State& state) {
    static_assert(std::is_trivially_copyable_v<State>);
    if constexpr (std::is_pointer_v<State>) {
      if (BoundAddress::named_by(state)) throw_error("a draw's array must go through addresses()");
    }
    return builder_->constant(&state, sizeof state);
  }
  template <class T, Rate R>
  T value_now(const Value<T, R>& value) const {
    return *known(value);
  }
  template <class State>
  static const State& value_now(const State& state) {
    return state;
  }
  PerTriangle<I32> triangle_input(std::size_t offset) {
    return {builder_->input(Rate::triangle, offset, sizeof(I32))};
  }
  PerTriangle<Addresses> bindings() {
    return {builder_->input(Rate::triangle, offsetof(TriangleInputs, bindings), sizeof(Addresses))};
  }
  PerTriangle<I32> bound_word(int binding) { return run<detail::bound_word>(bindings(), binding); }

  ProgramBuilder* builder_;
  std::optional<PerFragment<Mask>> alive_;
  const char* enclosing_stage_ = nullptr;
};

}  // namespace retrobump::inline RETROBUMP_BACKEND
