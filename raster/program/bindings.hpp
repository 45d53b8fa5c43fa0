// Bindings are the addresses and numbers in which draws may differ and still share a program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace retrobump {

/// An address, or a word in the low half. Each geometry has an array of them.
using Binding = std::uint64_t;

/// While a shared program is described, its draw holds made-up addresses that name bindings.
struct BoundAddress {
  /// Nothing if the address is a real one.
  static std::optional<BoundAddress> named_by(const void* address);
  static const void* stand_in_for(std::uint32_t binding);

  int binding;
  int offset;  ///< In bytes.
};

/// Where a tile has four cells, a triangle is listed once for each that it may touch. Two bits
/// above its id then say which.
struct CellBits {
  static constexpr int kRight = 30, kLower = 31;
  static constexpr std::uint32_t kIdMask = (1U << kRight) - 1;

  static constexpr std::uint32_t id_in(std::uint32_t word) { return word & kIdMask; }
};

/// Where one geometry's triangles lie among all that are drawn together, which have an id each.
struct TriangleSource {
  const Binding* bindings = nullptr;
  std::uint32_t first_id = 0;
  std::uint32_t geometry = 0;
};

struct TriangleSources {
  [[nodiscard]] bool is_single() const { return index_by_id == nullptr; }
  [[nodiscard]] const TriangleSource& of(std::uint32_t id) const {
    return sources[is_single() ? 0 : index_by_id[CellBits::id_in(id)]];
  }

  static const TriangleSource kUnbound;

  const TriangleSource* sources = &kUnbound;
  const std::uint32_t* index_by_id = nullptr;
};

}  // namespace retrobump
