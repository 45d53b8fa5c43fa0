// Whether the passes over some triangles make an opaque surface. A fragment of one leaves no trace
// in a pixel where a fragment of another is nearer, in whichever order their passes are drawn, so
// it need not be drawn at all.
#pragma once

#include <optional>

#include "raster/program/value_id.hpp"

namespace retrobump {

/// A depth or alpha test of a new value against a stored one. Bit 0 passes on less, bit 1 on equal
/// and bit 2 on greater, which is how most chips of the period encode it.
enum class Comparison { never, less, equal, less_equal, greater, not_equal, greater_equal, always };

constexpr Comparison or_equal(Comparison test) {
  return static_cast<Comparison>(static_cast<int>(test) | static_cast<int>(Comparison::equal));
}

/// Opaque surfaces hide each other only if they agree in this.
struct Opacity {
  Comparison nearer;  ///< less_equal or greater_equal.
  bool has_real_depths;
  unsigned buffers;  ///< A bit for each that is written.

  bool operator==(const Opacity&) const = default;
};

/// Watches passes as they are described. They are opaque if:
/// - the first draws exactly where it is nearer than the stored depth, and stores its own;
/// - each later one draws only where that depth, or another of the first's marks, is still stored,
///   and changes only the colour;
/// - whatever first writes a buffer does so wherever it draws, and has not read the tile;
/// - none whose gate depends on what was drawn before it looks at neighbouring fragments.
class OpacityProof {
 public:
  /// A comparison with the depth buffer.
  struct DepthTest {
    ValueId passed;
    Comparison test;
    bool is_real;
    ValueId depth;
    ValueId nearness;  ///< An I32 that is higher only for a depth that is nearer.
    std::optional<ValueId> nearness_range;  ///< Two I32s that bound it for a triangle in a tile.
  };

  struct Write {
    int buffer;
    ValueId alive, value;
    bool has_read_tile;
  };

  void see_test(const DepthTest& test) { last_test_ = test; }
  void see_gate(ValueId alive);
  void see_write(const Write& write);
  /// The current pass computes something from which of a fragment's neighbours are alive.
  void see_neighbours() { is_refuted_ |= gate_depends_on_order_; }
  /// Hidden fragments count too.
  void see_count() { is_refuted_ = true; }

  /// For the passes seen so far.
  [[nodiscard]] std::optional<Opacity> result() const;
  /// Only if there is a result.
  [[nodiscard]] const DepthTest& first_test() const { return *first_test_; }

 private:
  [[nodiscard]] bool has_written(int buffer) const { return (buffers_ >> buffer & 1) != 0; }

  std::optional<DepthTest> last_test_, first_test_;
  int passes_ = 0;
  unsigned buffers_ = 0;
  bool gate_depends_on_order_ = false;  ///< Of the current pass.
  bool is_refuted_ = false;
};

}  // namespace retrobump
