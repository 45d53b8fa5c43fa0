// A key is a pass's state without its bindings. Passes with one key share their programs.
//
// No model writes a key, so none can leave something out. KeyWriter goes through every member of
// the state by itself, and a shared program is described from a stand-in that KeyReader builds from
// the key alone. A struct may keep more out of its key in two ways:
//
//   static constexpr std::tuple kPerDraw{&State::colour};  // read only by Graph::per_draw()
//   static constexpr std::uint32_t kKeyBits = 0xff000000;  // of its `word`; the rest read as 0
//
// A stand-in's arrays and textures are empty: a pipeline reaches them through Graph::addresses().
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <variant>

#include "base/members.hpp"
#include "base/unowned.hpp"
#include "raster/error.hpp"
#include "raster/program/bindings.hpp"
#include "raster/simd/small_table.hpp"
#include "raster/units/sampler.hpp"
#include "raster/units/triangles.hpp"

namespace retrobump {
namespace keys {

/// What precedes an Attribute's word in a key, unless the number of its stream's binding does.
inline constexpr std::uint32_t kConstantAttribute = ~0U;
inline constexpr std::uint32_t kBoundAttribute = ~1U;
inline constexpr std::uint32_t kNull = ~0U;

template <class Struct>
bool is_per_draw(const Struct& whole, const void* member) {
  if constexpr (requires { Struct::kPerDraw; }) {
    return std::apply([&](auto... listed) { return ((&(whole.*listed) == member) || ...); },
                      Struct::kPerDraw);
  } else {
    return false;
  }
}

/// Shows a KeyWriter or a KeyReader every part of `value`.
template <class Coder, class T>
void visit(Coder& coder, T& value, bool per_draw = false) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    if constexpr (sizeof(T) == sizeof(std::uint32_t)) {
      if (per_draw) return coder.per_draw(value);
    }
    coder.plain(value);
  } else if constexpr (alignof(T) == 1 && std::has_unique_object_representations_v<T>) {
    coder.plain(value);  // only flags and bytes
  } else if constexpr (requires { coder.special(value); }) {
    coder.special(value);
  } else if constexpr (requires { T::kKeyBits; }) {
    static_assert(sizeof value == sizeof value.word);
    coder.masked(value.word, T::kKeyBits);
  } else if constexpr (requires { value.max_size(); }) {
    static_assert(std::is_aggregate_v<T>, "use a std::array");
    if constexpr (std::is_arithmetic_v<typename T::value_type>) {
      if (!per_draw) return coder.plain(value);
    }
    for (auto& element : value) keys::visit(coder, element, per_draw);
  } else {
    std::apply(
        [&](auto&... member) {
          (keys::visit(coder, member, per_draw || is_per_draw(value, &member)), ...);
        },
        members_of(value));
  }
}

/// A pointer to one of these is to an array, which a pipeline reaches through Graph::addresses().
template <class T>
concept ArrayElement =
    std::is_arithmetic_v<T> || std::is_same_v<T, Quad> || std::is_same_v<T, SmallTable<64>>;

template <class T>
inline constexpr std::size_t kWordsIn = (sizeof(T) + 3) / 4;

}  // namespace keys

/// Writes the key and the bindings of one geometry's passes.
class KeyWriter {
 public:
  /// How many words, and how many bindings, a pass may need.
  static constexpr std::size_t room_for(std::size_t state_bytes) { return state_bytes + 4; }

  /// With `binds_numbers` off only addresses are bound, and the program is made for its numbers.
  KeyWriter(std::uint32_t* key, Binding* bindings, bool binds_numbers)
      : end_(key), bindings_(bindings), binds_numbers_(binds_numbers) {
    plain(binds_numbers);
  }

  template <class... States>
  [[gnu::flatten]] void write_pass(const States&... states) {
    KeyWriter in_registers = *this;
    in_registers.bound_by_earlier_passes_ = bound_;
    in_registers.fields_ = 0;
    (keys::visit(in_registers, states), ...);
    *this = in_registers;
  }

  /// Says that the key stands for something that may have changed by the next flush.
  void make_fleeting() { is_fleeting_ = true; }

  [[nodiscard]] std::uint32_t* end() const { return end_; }
  [[nodiscard]] std::size_t bound() const { return bound_; }
  [[nodiscard]] bool is_fleeting() const { return is_fleeting_; }

  template <class T>
  void plain(const T& value) {
    std::array<std::uint32_t, keys::kWordsIn<T>> words{};
    std::memcpy(words.data(), &value, sizeof value);
    for (const std::uint32_t word : words) *end_++ = word;
  }
  void masked(std::uint32_t word, std::uint32_t bits) { plain(word & bits); }

  /// It shares a binding only with the same member of an earlier pass, so that numbers which are
  /// equal by chance make no new key.
  template <class T>
  void per_draw(const T& value) {
    if (!binds_numbers_) return plain(value);
    plain(bind(Binding{++fields_} << 32 | std::bit_cast<std::uint32_t>(value),
               bound_by_earlier_passes_));
  }

  void special(const Attribute& attribute) {
    const auto bits = std::bit_cast<std::uint32_t>(attribute.value);
    if (attribute.stream != nullptr) {
      address(attribute.stream);
      plain(attribute.component);
    } else if (bits != 0 && binds_numbers_) {
      plain(keys::kBoundAttribute);
      plain(bind(bits, bound_));
    } else {
      plain(keys::kConstantAttribute);
      plain(bits);
    }
  }
  template <keys::ArrayElement T>
  void special(const T* array) {
    address(array);
  }
  /// No program depends on what a tally holds.
  template <std::size_t Count>
  void special(std::array<Tally, Count>* tallies) {
    plain(reinterpret_cast<std::uintptr_t>(tallies));
  }
  template <class T>
  void special(const std::span<const T>& array) {
    address(array.data());
  }
  void special(const Footprints* texture) {
    plain(texture != nullptr);
    if (texture == nullptr) return;
    address(texture->words());
    plain(texture->format());
  }
  void special(const MipChain* texture) {
    special(texture != nullptr ? &texture->footprints : nullptr);
    if (texture == nullptr) return;
    [[maybe_unused]] const auto& [footprints, shape, last_level, is_cube] = *texture;
    plain(shape);
    plain(last_level);
    plain(is_cube);
  }
  /// What any other pointer leads to is not known, so it must be looked at again in each flush.
  template <class T>
  void special(const T* unknown) {
    plain(reinterpret_cast<std::uintptr_t>(unknown));
    is_fleeting_ |= unknown != nullptr;
  }
  template <class T>
  void special(const std::shared_ptr<const T>& pointer) {
    special(pointer.get());
  }
  template <class T>
  void special(const std::optional<T>& value) {
    plain(value.has_value());
    if (value) keys::visit(*this, *value);
  }
  template <class... Kinds>
  void special(const std::variant<Kinds...>& value) {
    plain(static_cast<std::uint32_t>(value.index()));
    ((std::holds_alternative<Kinds>(value) ? keys::visit(*this, *std::get_if<Kinds>(&value))
                                           : void()),
     ...);
  }

 private:
  /// Equal values get one binding, so the program works out what depends on them once.
  std::uint32_t bind(Binding value, std::uint32_t candidates) {
    for (std::uint32_t index = candidates; index-- > 0;) {
      if (bindings_[index] == value) return index;
    }
    bindings_[bound_] = value;
    return bound_++;
  }
  void address(const void* pointer) {
    plain(pointer == nullptr ? keys::kNull
                             : bind(reinterpret_cast<std::uintptr_t>(pointer), bound_));
  }

  std::uint32_t* end_;
  Binding* bindings_;
  std::uint32_t bound_ = 0, bound_by_earlier_passes_ = 0;
  std::uint32_t fields_ = 0;  ///< The pass's per-draw members so far.
  bool binds_numbers_;
  bool is_fleeting_ = false;
};

/// Builds the stand-ins of a key's passes, one after the other.
class KeyReader {
 public:
  explicit KeyReader(const std::uint32_t* key) : next_(key) { plain(binds_numbers_); }

  /// They are good until the next call.
  template <class... States>
  void read_pass(ProgramBuilder& builder, States&... states) {
    builder_ = &builder;
    builder.begin_stand_in();
    textures_used_ = 0;
    (keys::visit(*this, states), ...);
  }

  template <class T>
  void plain(T& value) {
    std::memcpy(static_cast<void*>(&value), next_, sizeof value);
    next_ += keys::kWordsIn<T>;
  }
  void masked(std::uint32_t& word, std::uint32_t /*bits*/) { plain(word); }

  /// A pipeline that reads the member itself draws something plainly wrong, and in every frame.
  template <class T>
  void per_draw(T& value) {
    if (!binds_numbers_) return plain(value);
    value = std::bit_cast<T>(0x4badf00dU);
    builder_->bind_member(&value, static_cast<int>(*next_++));
  }

  void special(Attribute& attribute) {
    const std::uint32_t kind = *next_++;
    const std::uint32_t word = *next_++;
    attribute = kind == keys::kConstantAttribute ? Attribute::all_bits(word)
                : kind == keys::kBoundAttribute
                    ? Attribute::of(nullptr, ~static_cast<int>(word))
                    : Attribute::of(stand_in<Quad>(kind), static_cast<int>(word));
  }
  template <keys::ArrayElement T>
  void special(const T*& array) {
    array = stand_in<T>(*next_++);
  }
  template <std::size_t Count>
  void special(std::array<Tally, Count>*& tallies) {
    tallies = std::bit_cast<std::array<Tally, Count>*>(read<std::uintptr_t>());
  }
  template <class T>
  void special(std::span<const T>& array) {
    const T* first = stand_in<T>(*next_++);
    array = {first, first != nullptr ? 1U : 0U};
  }
  void special(const Footprints*& footprints) {
    const MipChain* texture = read_footprints();
    footprints = texture != nullptr ? &texture->footprints : nullptr;
  }
  void special(const MipChain*& chain) {
    MipChain* texture = read_footprints();
    chain = texture;
    if (texture == nullptr) return;
    plain(texture->shape);
    plain(texture->last_level);
    plain(texture->is_cube);
  }
  template <class T>
  void special(const T*& unknown) {
    unknown = std::bit_cast<const T*>(read<std::uintptr_t>());
  }
  template <class T>
  void special(std::shared_ptr<const T>& pointer) {
    const T* target = nullptr;
    special(target);
    pointer = unowned(target);
  }
  template <class T>
  void special(std::optional<T>& value) {
    value.reset();
    if (read<bool>()) keys::visit(*this, value.emplace());
  }
  template <class... Kinds>
  void special(std::variant<Kinds...>& value) {
    const std::uint32_t wanted = *next_++;
    std::uint32_t index = 0;
    ((index++ == wanted ? keys::visit(*this, value.template emplace<Kinds>()) : void()), ...);
  }

 private:
  template <class T>
  T read() {
    T value{};
    plain(value);
    return value;
  }
  template <class T>
  static const T* stand_in(std::uint32_t binding) {
    return binding == keys::kNull ? nullptr
                                  : static_cast<const T*>(BoundAddress::stand_in_for(binding));
  }
  MipChain* read_footprints() {
    if (!read<bool>()) return nullptr;
    if (textures_used_ == textures_.size()) throw_error("a draw has too many textures");
    const auto* words = stand_in<std::uint32_t>(*next_++);
    MipChain& texture = textures_[textures_used_++];
    texture.footprints = Footprints::stand_in(read<Footprints::Format>(), words);
    return &texture;
  }

  const std::uint32_t* next_;
  bool binds_numbers_ = false;
  ProgramBuilder* builder_ = nullptr;
  std::array<MipChain, 8> textures_;
  std::size_t textures_used_ = 0;
};

}  // namespace retrobump
