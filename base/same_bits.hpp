#pragma once

#include <cstring>
#include <type_traits>
#include <utility>
#include <variant>

#include "base/members.hpp"

namespace retrobump {

/// Whether all members of two plain structs agree, but for the span at `ignored` within `a`. Unlike
/// == it tells the two zeros apart and finds a NaN equal to itself, and unlike memcmp() it does not
/// read padding.
template <class T>
bool have_same_bits(const T& a, const T& b, const void* ignored) {
  const auto all_members = [&](const auto& of_a, const auto& of_b) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (have_same_bits(std::get<Index>(of_a), std::get<Index>(of_b), ignored) && ...);
    }
    (std::make_index_sequence<std::tuple_size_v<std::remove_cvref_t<decltype(of_a)>>>());
  };
  if constexpr (std::is_empty_v<T>) {
    return true;
  } else if constexpr (requires { a.size_bytes(); }) {
    return &a == ignored || (a.data() == b.data() && a.size() == b.size());
  } else if constexpr (requires { a.get(); }) {
    return a.get() == b.get();
  } else if constexpr (requires { a.has_value(); }) {
    return a && b ? have_same_bits(*a, *b, ignored) : !a && !b;
  } else if constexpr (requires { a.valueless_by_exception(); }) {
    return std::visit(
        [&]<class Kind>(const Kind& own) {
          const Kind* other = std::get_if<Kind>(&b);
          return other != nullptr && have_same_bits(own, *other, ignored);
        },
        a);
  } else if constexpr (std::is_scalar_v<T> || requires { requires sizeof a == sizeof a.word; }) {
    return std::memcmp(&a, &b, sizeof(T)) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
  } else if constexpr (requires { a.max_size(); }) {
    return all_members(a, b);
  } else {
    return all_members(members_of(a), members_of(b));
  }
}

}  // namespace retrobump
