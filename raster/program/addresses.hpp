// The triangles of a batch may come from several draws, each with its own arrays and textures.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "raster/program/bindings.hpp"
#include "raster/program/loop.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// An address for each triangle of a batch.
struct Addresses {
  Addresses() = default;
  Addresses(const void* for_all) : shared(static_cast<const std::byte*>(for_all)), of_lane{} {}

  const std::byte* shared;  ///< Null if they differ, and only then does `of_lane` count.
  std::array<const std::byte*, kLanes> of_lane;
};

/// Returns `use(table_of)`, where `table_of(lane)` is that lane's address. Loads that share one
/// call share its branch, and their results stay in registers.
template <class Use>
auto with_tables(const Addresses& tables, const Use& use) {
  if (const std::byte* shared = tables.shared)
    return use([shared](int /*lane*/) { return shared; });
  return use([&](int lane) { return tables.of_lane[lane]; });
}

/// load_quads(), from each triangle's own table.
template <std::size_t Stride>
std::array<I32, 4> load_quads(const Addresses& tables, const I32& index) {
  return with_tables(
      tables, [&](const auto& table_of) { return load_quads_from<Stride>(table_of, index); });
}

/// load_quads(), from the table of each fragment's triangle.
template <std::size_t Stride>
std::array<I32, 4> load_quads(const Deferred<Addresses>& tables, const I32& index) {
  if (tables.batch.shared != nullptr) return load_quads<Stride>(tables.batch.shared, index);
  const I32 triangles = tables.lane & (kLanes - 1);
  const std::uint32_t* triangle = words_of(triangles);
  return load_quads_from<Stride>([&](int lane) { return tables.batch.of_lane[triangle[lane]]; },
                                 index);
}

namespace detail {

template <>
inline constexpr OperandKind kOperandKindOf<Addresses> = OperandKind::memory;

/// Most runs fetch from one texture, and the choice between that and several then leaves the loop.
template <>
struct Steady<Reader<PerTriangle<Addresses>, Rate::fragment>> {
  using General = Reader<PerTriangle<Addresses>, Rate::fragment>;

  struct OneAddress {
    Deferred<Addresses> operator[](int /*vector*/) const {
      if (addresses.shared == nullptr) __builtin_unreachable();
      return {addresses, 0};
    }

    Addresses addresses;
  };

  static constexpr bool kIsFaster = true;
  static bool holds(const General& reader, int count) {
    const std::byte* first = reader[0].batch.shared;
    for (int batch = reader.inputs->batch[count - 1]; batch > reader.inputs->batch[0]; --batch) {
      if (reader.batches[batch].shared != first) return false;
    }
    return first != nullptr;
  }
  static OneAddress reader_for(const General& reader, int /*first*/) {
    return {reader[0].batch.shared};
  }
};

/// A Kernel from the Addresses of bindings and a BoundAddress to Addresses. It works in place,
/// since it seldom has to write more than `shared`.
inline void bound_addresses(const Call& call, const Memory& memory, int count) {
  const Reader<PerTriangle<Addresses>, Rate::triangle> bindings(call.operand(0), memory);
  const BoundAddress which = Reader<BoundAddress, Rate::triangle>(call.operand(1), memory).state;
  const auto address_in = [&](const std::byte* array) {
    const std::byte* address = nullptr;
    std::memcpy(&address, array + which.binding * sizeof(Binding), sizeof address);
    return address + which.offset;
  };
  auto* found = reinterpret_cast<Addresses*>(memory.block(Rate::triangle) + call.result);
  for (int batch = 0; batch < count; ++batch, ++found) {
    if (bindings[batch].shared != nullptr) {
      found->shared = address_in(bindings[batch].shared);
      continue;
    }
    const std::byte* first = address_in(bindings[batch].of_lane[0]);
    bool differ = false;
    for (int lane = 0; lane < kLanes; ++lane) {
      const std::byte* address = address_in(bindings[batch].of_lane[lane]);
      found->of_lane[lane] = address;
      differ |= address != first;
    }
    found->shared = differ ? nullptr : first;
  }
}

inline constexpr Loop kBoundAddresses{bound_addresses,
                                      Rate::triangle,
                                      sizeof(Addresses),
                                      KnownRange::any,
                                      &signature_of<bound_addresses>,
                                      {OperandKind::memory}};

inline I32 bound_word(const Addresses& bindings, int binding) {
  if (bindings.shared == nullptr) return load_quads<sizeof(Binding)>(bindings, binding)[0];
  return static_cast<std::int32_t>(reinterpret_cast<const Binding*>(bindings.shared)[binding]);
}

}  // namespace detail
}  // namespace retrobump::inline RETROBUMP_BACKEND
