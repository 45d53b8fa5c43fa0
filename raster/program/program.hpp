// A program is a chip's state turned into a list of calls. Each call is one short loop over a
// few vectors, so a model is as fast with state read at run time as with code written for it.
// raster/graph.hpp is the typed way to write one; this file knows only bytes.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/aligned_vector.hpp"
#include "base/image.hpp"
#include "raster/backend.hpp"
#include "raster/program/bindings.hpp"
#include "raster/program/opacity.hpp"
#include "raster/program/pixel_history.hpp"

namespace retrobump {

/// One run of a program sets up this many triangles, or shades this many fragments, at most.
inline constexpr int kRunTriangles = 256;
inline constexpr int kRunFragments = 1024;

/// A tile has up to this many buffers, each a word for every pixel. The first two are always these.
inline constexpr int kTileBuffers = 4;
inline constexpr int kColourBuffer = 0;
inline constexpr int kDepthBuffer = 1;
/// The others, for a chip to use as it likes.
enum class SpareBuffer { first = kDepthBuffer + 1, second };
/// Only a measuring program has this one more: the colour before any dither, as an Argb.
inline constexpr int kShownBuffer = kTileBuffers;
inline constexpr int kMaxBuffers = kTileBuffers + 1;
using BufferWords = std::array<std::uint32_t, kMaxBuffers>;

/// How often a value changes. Each rate has its own block of memory.
enum class Rate : std::uint8_t { constant, triangle, fragment };

/// What the walker puts at the start of the triangle block. A vector of triangles is a batch.
struct TriangleInputs {
  alignas(64) std::array<std::uint32_t, kRunTriangles> number;
  alignas(64) std::array<std::uint32_t, kRunTriangles> tile_left;
  alignas(64) std::array<std::uint32_t, kRunTriangles> tile_top;
  /// For each batch, the Addresses (raster/program/addresses.hpp) of its triangles' bindings.
  alignas(64) std::array<const Binding*, std::size_t{2} * kRunTriangles> bindings;
};

/// What the walker puts at the start of the fragment block. The fragments of one vector all come
/// from one batch, so a single permutation fetches any value of their triangles.
struct FragmentInputs {
  using Words = std::array<std::uint32_t, kRunFragments + kMaxLanes>;
  alignas(
      64) Words position;  ///< Bytes, lowest first: lane in the batch, column, row, index in span.
  alignas(64) std::array<Words, kMaxBuffers> buffers;  ///< The tile's words at each fragment.
  // These two have an entry for each vector, and are written kEntriesAtOnce at a time.
  static constexpr int kEntriesAtOnce = 16;
  std::array<std::uint8_t, kRunFragments + kEntriesAtOnce> batch;
  /// A bit for each lane that holds a fragment. The position of the others is 0.
  std::array<std::uint16_t, kRunFragments + kEntriesAtOnce> taken_lanes;
  bool keeps_triangles_apart;  ///< If set, each triangle's fragments start a new vector.
  /// For such a first vector, the one after the triangle's last.
  std::array<std::uint16_t, kRunFragments> end_of_triangle;
};

/// Where the vectors of a value lie.
struct Operand {
  std::uint32_t offset;
  std::uint16_t stride;  ///< 0 for a constant.
  Rate rate;

  bool operator==(const Operand&) const = default;
};

/// The three blocks of a running program.
class Memory {
 public:
  Memory(const std::byte* constants, std::byte* triangles, std::byte* fragments)
      : blocks_{const_cast<std::byte*>(constants), triangles, fragments} {}

  [[nodiscard]] std::byte* block(Rate rate) const { return blocks_[static_cast<int>(rate)]; }
  [[nodiscard]] const std::byte* at(Operand operand) const {
    return block(operand.rate) + operand.offset;
  }

 private:
  std::array<std::byte*, 3> blocks_;
};

struct Call;
inline constexpr std::size_t kMaxOperands = 10;

/// Runs a function on `count` vectors.
using Kernel = void (*)(const Call& call, const Memory& memory, int count);

/// What is known of every integer in a value. Each lies within the one before.
enum class KnownRange : std::uint8_t { any, non_negative, byte };

/// How a listing prints an operand that is constant.
enum class OperandKind : std::uint8_t { state, integer, real, truth, memory };

/// A function compiled for one list of operand types; see raster/program/loop.hpp.
struct Loop {
  Kernel kernel;
  Rate rate;
  std::uint32_t result_size;  ///< For one vector.
  KnownRange range;
  const char* (*signature)();  ///< The compiler's text, which holds the function's name.
  std::array<OperandKind, kMaxOperands> operand_kinds;
};

/// In memory its operands follow it, and the next call follows them.
struct Call {
  [[nodiscard]] Operand operand(std::size_t index) const {
    return reinterpret_cast<const Operand*>(this + 1)[index];
  }

  Kernel kernel;
  std::uint32_t result;  ///< An offset into the block of the call's rate.
  std::uint32_t bytes;   ///< With its operands.
};

/// Turns one batch's coverage into spans inside `area` (in the tile's own pixels), in any order,
/// and returns their number. A span's bytes, lowest first: lane in the batch, column, row, length.
using SpanFinder = int (*)(const std::byte* coverage, int triangles, Rect area,
                           std::uint32_t* spans);

/// A value that a pixel's history shows, and where its numbers are.
template <class Place>
struct Probe {
  std::string_view stage, name;
  NumberKind kind;
  std::array<Place, 4> places;
  int count;
};

/// Counts the fragments at one test; see Graph::keep_counting().
struct Tally {
  std::atomic<std::uint64_t> reached = 0, passed = 0;
};

/// Adds the fragments of a mask to a total.
template <class Place>
struct Count {
  Place mask;
  std::atomic<std::uint64_t>* total;
  bool is_gated;  ///< The mask lies within the gate. If not, it is a constant.
};

/// What a program stores in one buffer.
template <class Place>
struct Store {
  Place words;
  /// A mask. Where it is false, the buffer keeps its word. Without one, `words` see to that.
  std::optional<Place> alive;
};

/// A frame may run thousands of programs, each on a few fragments, and then waits mostly for
/// memory. So all that running one reads is small, and lies together.
struct Program {
  /// Some bytes of `image`.
  struct Extent {
    std::uint32_t begin = 0, end = 0;
  };
  struct Phase {
    Extent per_triangle, per_fragment;  ///< Calls.
  };

  [[nodiscard]] std::span<const Count<Operand>> counts() const {
    return {reinterpret_cast<const Count<Operand>*>(image.data() + count_list.begin),
            reinterpret_cast<const Count<Operand>*>(image.data() + count_list.end)};
  }

  AlignedVector<std::byte> image;  ///< The constants, then the calls, then the counts.
  std::uint32_t triangle_bytes = 0, fragment_bytes = 0;
  Phase tests;  ///< What `gate` and `doubt` need. A program with a `result` has no other.
  /// If there are any, these last fragment calls of the tests serve only a doubt that lies outside
  /// the gate. A run that gets through whole does without them.
  Extent doubting;
  std::optional<Operand> result;
  SpanFinder find_spans = nullptr;
  Phase shading;        ///< What the colour buffer and the counts need besides.
  Phase other_buffers;  ///< The rest, which is not run for a tile's last pass.
  Extent count_list;
  std::optional<Operand> gate;   ///< A mask. If it is empty, the program writes nothing.
  std::optional<Operand> doubt;  ///< A mask. Unless it is empty, the passes must run one by one.
  std::array<bool, kMaxBuffers> reads{};
  std::array<std::optional<Store<Operand>>, kMaxBuffers> writes;
  std::optional<Operand> nearness_range;  ///< Worked out in `shading`; see compile_nearness().
  std::vector<Probe<Operand>> probes;     ///< They are worked out with the tests.
};

/// Collects calls and compiles them. Equal calls are made once, also across passes; calls on
/// constants are made at once; calls whose results nothing uses are dropped.
class ProgramBuilder {
 public:
  enum class Style {
    fast,
    literal,    ///< Follows the fact sheet to the letter and takes no shortcuts.
    recording,  ///< As literal, and it keeps its probes.
    measuring,  ///< As fast, and it writes kShownBuffer.
    immediate,  ///< For constants only: functions are simply called, and no program is made.
  };

  void begin(int lanes, Style style);
  void compile(Program& program);
  /// After compile(), for passes that are opaque: a program whose result is each fragment's
  /// nearness, and which bounds that for each triangle if the chip can.
  void compile_nearness(Program& program);
  /// After compile(), with one lane: the program as text, a call to a line.
  [[nodiscard]] std::string listing() const;

  [[nodiscard]] bool is_literal() const { return style_ == Style::literal || is_recording(); }
  [[nodiscard]] bool is_recording() const { return style_ == Style::recording; }
  [[nodiscard]] bool takes_shortcuts() const { return !is_literal() && !is_immediate(); }
  [[nodiscard]] bool is_immediate() const { return style_ == Style::immediate; }
  [[nodiscard]] bool is_measuring() const { return style_ == Style::measuring; }

  ValueId constant(const void* bytes, std::size_t size);
  ValueId call(const Loop& loop, std::span<const ValueId> operands);
  /// Null unless the value is constant.
  [[nodiscard]] const std::byte* constant_bytes(ValueId value) const;

  /// Whether the value is constant and starts with these bytes.
  [[nodiscard]] bool is_constant(ValueId value, const void* bytes, std::size_t size) const;
  [[nodiscard]] KnownRange range_of(ValueId value) const;
  void assume(ValueId value, KnownRange range) { nodes_[value.node].range = range; }

  /// Says that the next pass is described from a stand-in; see raster/key.hpp.
  void begin_stand_in();
  [[nodiscard]] bool has_stand_in() const { return has_stand_in_; }
  void bind_member(const void* member, int binding) { members_.push_back({member, binding}); }
  /// Nothing if the member holds its own value.
  [[nodiscard]] std::optional<int> binding_of(const void* member) const;

  ValueId input(Rate rate, std::size_t offset, std::uint32_t size);
  /// The buffer's value after the passes described so far.
  [[nodiscard]] ValueId buffer(int index) const { return buffers_[index]; }
  /// Whether the value is the buffer's before any pass.
  [[nodiscard]] static bool is_loaded_word(ValueId value, int index) {
    return value.node == static_cast<std::uint32_t>(index);
  }
  /// `store` comes to the same, and is what the program does if no later pass needs `value`.
  void set_buffer(int index, ValueId value, const Store<ValueId>& store);
  void set_result(ValueId value, SpanFinder find_spans);

  /// The operands of `value` if it is the result of a call to `loop`, and otherwise none.
  [[nodiscard]] std::span<const ValueId> operands_of(ValueId value, const Loop& loop) const;

  void add_probe(const Probe<ValueId>& probe);
  void add_count(const Count<ValueId>& count);

  /// The first pass's becomes the program's.
  void add_gate(ValueId alive);
  /// Whether the value depends on the tile's buffers, other than through the gate.
  [[nodiscard]] bool reads_tile(ValueId value) const { return nodes_[value.node].reads_tile; }

  std::optional<ValueId> gate, doubt;  ///< See Program.
  OpacityProof opacity;

 private:
  struct Node {
    const Loop* loop;  ///< Null for a constant or an input.
    Rate rate;
    std::uint32_t size;    ///< Of one vector's result.
    std::uint32_t offset;  ///< In its block. Calls and constants get theirs in compile().
    std::uint32_t held;    ///< Where `constants_` has a constant.
    std::uint32_t operand_count;
    std::array<ValueId, kMaxOperands> operands;
    KnownRange range;
    bool reads_tile;
    bool scheduled;
    std::size_t last_use;

    [[nodiscard]] std::span<const ValueId> inputs() const {
      return {operands.data(), operand_count};
    }
  };

  struct BoundMember {
    const void* member;
    int binding;
  };

  ValueId add(const Node& node);
  std::uint32_t store(const void* bytes, std::size_t size);
  ValueId evaluate_now(const Node& call);
  [[nodiscard]] Operand operand_for(ValueId value) const;
  std::uint32_t append(const void* bytes, std::size_t size, std::size_t alignment);
  void append_constants();
  Program::Extent append_calls(Rate rate, std::size_t begin, std::size_t end);
  void schedule(ValueId value);
  void keep(ValueId value);
  std::uint32_t allocate(Rate rate);
  [[nodiscard]] bool can_doubt_lazily(std::size_t end_of_gate) const;

  std::uint32_t lanes_ = 1;
  Style style_ = Style::fast;
  bool has_stand_in_ = false;
  std::vector<BoundMember> members_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> constant_nodes_;
  AlignedVector<std::byte> constants_;
  std::size_t constant_bytes_used_ = 0;
  std::array<ValueId, kMaxBuffers> buffers_{};
  std::array<std::optional<Store<ValueId>>, kMaxBuffers> stores_;
  std::vector<Probe<ValueId>> probes_;
  std::vector<Count<ValueId>> counts_;
  std::optional<ValueId> result_, nearness_range_;
  SpanFinder find_spans_ = nullptr;
  std::vector<std::uint32_t> order_;                   ///< Calls, each after its operands.
  std::size_t end_of_tests_ = 0, end_of_shading_ = 0;  ///< In `order_`.
  std::vector<std::uint32_t> live_;                    ///< Calls that hold memory, by offset.
  AlignedVector<std::byte> scratch_, image_;
};

}  // namespace retrobump
