// Makes a pure function over the lane types into a loop that a program can call.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "raster/program/value.hpp"

namespace retrobump::inline RETROBUMP_BACKEND {

/// What a function's results are known to be. Identities may depend on it.
template <auto Function>
inline constexpr KnownRange kRangeOf = KnownRange::any;

/// A function that often waits for memory may have one here, with the same arguments, which asks
/// for that memory. A call runs it on all vectors first, so that their waits overlap.
template <auto Function>
inline constexpr auto kPrefetcherOf = nullptr;

/// A triangle's value for each fragment. A function that seldom needs one takes it in this form,
/// and pays for the permutations only when it converts it. T consists of I32s and F32s.
template <class T>
struct Deferred {
  operator T() const { return pick_all(batch, lane); }

  const T& batch;
  I32 lane;
};

namespace detail {

template <class Argument>
inline constexpr Rate kRateOf = Rate::constant;
template <class T, Rate R>
inline constexpr Rate kRateOf<Value<T, R>> = R;

/// Hands a function its argument for vector i. Plain state is read once, before the loop.
template <class Argument, Rate CallRate>
struct Reader {
  Reader(Operand operand, const Memory& memory) {
    std::memcpy(static_cast<void*>(&state), memory.block(Rate::constant) + operand.offset,
                sizeof state);
  }
  const Argument& operator[](int /*vector*/) const { return state; }

  Argument state;
};

template <class T, Rate CallRate>
struct Reader<Value<T, CallRate>, CallRate> {
  Reader(Operand operand, const Memory& memory)
      : first(memory.at(operand)), stride(operand.stride) {
    asm("" : "+r"(first));  // or g++ takes the sum apart again, and runs out of registers
  }
  const T& operator[](int vector) const {
    return *reinterpret_cast<const T*>(first + vector * stride);
  }

  const std::byte* first;
  std::ptrdiff_t stride;
};

/// Gives each fragment the value of its own triangle.
template <class T>
struct Reader<PerTriangle<T>, Rate::fragment> {
  Reader(Operand operand, const Memory& memory)
      : batches(operand, memory),
        inputs(reinterpret_cast<FragmentInputs*>(memory.block(Rate::fragment))) {}
  Deferred<T> operator[](int vector) const {
    return {batches[inputs->batch[vector]],
            load(&inputs->position[static_cast<std::size_t>(vector) * kLanes])};
  }

  Reader<PerTriangle<T>, Rate::triangle> batches;
  const FragmentInputs* inputs;
};

/// A kind of argument that is often the same for a whole run, and much faster to use then, says so
/// by specialising this. The loop is then compiled both ways. `first` is the loop's first vector.
template <class AnyReader>
struct Steady {
  static constexpr bool kIsFaster = false;
  static bool holds(const AnyReader& /*reader*/, int /*count*/) { return true; }
  static const AnyReader& reader_for(const AnyReader& reader, int /*first*/) { return reader; }
};

/// Where triangles are large, each has vectors of its own, and its values leave the loop over them.
template <class T>
struct Steady<Reader<PerTriangle<T>, Rate::fragment>> {
  using General = Reader<PerTriangle<T>, Rate::fragment>;

  struct OneTriangle {
    Deferred<T> operator[](int /*vector*/) const { return {batch, lane}; }

    T batch;
    I32 lane;
  };

  static constexpr bool kIsFaster = kLanes > 1;
  static constexpr bool kChangesWithTriangle = true;
  static bool holds(const General& reader, int /*count*/) {
    return reader.inputs->keeps_triangles_apart;
  }
  static OneTriangle reader_for(const General& reader, int first) {
    return {reader[first].batch, reader.inputs->position[std::size_t{kLanes} * first]};
  }
};

template <auto Function, class... Arguments>
struct LoopBody {
  static constexpr Rate kRate = std::max({kRateOf<Arguments>...});
  using Result = decltype(Function(std::declval<Reader<Arguments, kRate>>()[0]...));

  [[gnu::flatten]] static void run(const Call& call, const Memory& memory, int count) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      choose_loop(memory, reinterpret_cast<Result*>(memory.block(kRate) + call.result), count,
                  Reader<Arguments, kRate>(call.operand(Index), memory)...);
    }
    (std::index_sequence_for<Arguments...>());
  }

  template <class... Readers>
  static void choose_loop(const Memory& memory, Result* results, int count,
                          const Readers&... readers) {
    if constexpr ((Steady<Readers>::kIsFaster || ...)) {
      if ((Steady<Readers>::holds(readers, count) && ...)) {
        constexpr bool kByTriangle = (requires { Steady<Readers>::kChangesWithTriangle; } || ...);
        const auto* inputs = reinterpret_cast<const FragmentInputs*>(memory.block(Rate::fragment));
        int first = 0;
        do {
          const int end = kByTriangle ? inputs->end_of_triangle[first] : count;
          loop(results, first, end, Steady<Readers>::reader_for(readers, first)...);
          first = end;
        } while (first < count);
        return;
      }
    }
    loop(results, 0, count, readers...);
  }

  static void loop(Result* __restrict results, int first, int end, auto... readers) {
    if constexpr (kLanes > 1 && !std::is_null_pointer_v<decltype(kPrefetcherOf<Function>)>) {
      for (int vector = first; vector < end; ++vector) kPrefetcherOf<Function>(readers[vector]...);
    }
    int vector = first;
    do {
      ::new (static_cast<void*>(results + vector)) Result(Function(readers[vector]...));
    } while (++vector < end);
  }
};

template <auto Function>
const char* signature_of() {
  return static_cast<const char*>(__PRETTY_FUNCTION__);
}

template <class T, class... Others>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Others> || ...);

template <class T>
inline constexpr OperandKind kOperandKindOf = kIsOneOf<T, I32, int, unsigned> ||
                                                      (std::is_enum_v<T> && sizeof(T) == 4)
                                                  ? OperandKind::integer
                                              : kIsOneOf<T, F32, float> ? OperandKind::real
                                              : kIsOneOf<T, Mask, bool> ? OperandKind::truth
                                              : std::is_pointer_v<T>    ? OperandKind::memory
                                                                        : OperandKind::state;
template <class T, Rate R>
inline constexpr OperandKind kOperandKindOf<Value<T, R>> = kOperandKindOf<T>;

template <auto Function, class... Arguments>
inline constexpr Loop kLoopOf{&LoopBody<Function, Arguments...>::run,
                              LoopBody<Function, Arguments...>::kRate,
                              sizeof(typename LoopBody<Function, Arguments...>::Result),
                              kRangeOf<Function>,
                              &signature_of<Function>,
                              {kOperandKindOf<Arguments>...}};

}  // namespace detail
}  // namespace retrobump::inline RETROBUMP_BACKEND
