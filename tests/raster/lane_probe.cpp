#include "tests/raster/lane_probe.hpp"

#include "raster/simd/truncated.hpp"

namespace retrobump::test {
namespace {

void probe_vector(LaneProbe& probe, int first) {
  probe.result_count = 0;
  const auto record = [&](const char* operation, I32 value) {
    LaneProbe::Result& result = probe.results[probe.result_count++];
    result.operation = operation;
    store(&result.words[first], value);
  };
  const auto record_mask = [&](const char* operation, Mask mask) {
    record(operation, select(mask, I32(1), I32(0)));
  };
  // Processors differ in which NaN they give.
  const auto record_float = [&](const char* operation, F32 value) {
    record(operation,
           select(value <= value, bits_of(value), -1));  // NOLINT(misc-redundant-expression)
  };

  const I32 a = load(&probe.a[first]);
  const I32 b = load(&probe.b[first]);
  record("+", a + b);
  record("-", a - b);
  record("*", a * b);
  record("&", a & b);
  record("|", a | b);
  record("^", a ^ b);
  record("<<", a << probe.count);
  record(">>", a >> probe.count);
  record("shift_in_zeros", shift_in_zeros(a, probe.count));
  record("<< by lane", a << (b & 31));
  record(">> by lane", a >> (b & 31));
  record("shift_in_zeros by lane", shift_in_zeros(a, b & 31));
  record("min", min(a, b));
  record("max", max(a, b));
  record("abs", abs(a));
  record("leading_zeros", leading_zeros(a));
  record("multiply_high", multiply_high(a, b));
  record("pairs +", (Pairs{a} + Pairs{b}).bits);
  record("pairs -", (Pairs{a} - Pairs{b}).bits);
  record("pairs *", (Pairs{a} * Pairs{b}).bits);
  record("pairs <<", (Pairs{a} << probe.count / 2).bits);
  record("pairs >>", (Pairs{a} >> probe.count / 2).bits);
  record("pairs shift_in_zeros", shift_in_zeros(Pairs{a}, probe.count / 2).bits);
  record("scaled", scaled(Pairs{a}, Pairs{b & 0x7fff7fff}).bits);
  record("dot", dot(Pairs{a}, Pairs{b}));
  record("add_bytes_saturating", add_bytes_saturating(a, b));
  record("look_up", look_up(probe.table, a & 255));
  record("look_up in 64", look_up(probe.short_table, a & 63));
  for (const I32 word : load_quads<2>(&probe.table, a & 255)) record("load_quads", word);
  record_mask("==", a == b);
  record_mask("<", a < b);
  record_mask("mask &", (a < b) & (a < 0));
  record_mask("mask |", (a < b) | (a < 0));
  record_mask("mask ^", (a < b) ^ (a < 0));
  record_mask("mask ~", ~(a < b));

  const F32 x = float_from_bits(a);
  const F32 y = float_from_bits(b);
  record_float("float +", x + y);
  record_float("float -", x - y);
  record_float("float *", x * y);
  record_float("float /", x / y);
  record_float("float * then +", x * y + x);
  record_float("float min", min(x, y));
  record_float("float max", max(x, y));
  record_float("sqrt", sqrt(x));
  record_float("floor", floor(x));
  record_float("float select", select(a < b, x, y));
  record_float("to_float", to_float(a));
  record("truncate", truncate(x));
  record_mask("float ==", x == y);
  record_mask("float <", x < y);
  record_mask("float <=", x <= y);

  const F32 p = toward_zero::flushed(x);
  const F32 q = toward_zero::flushed(y);
  const auto record_truncated = [&](const char* operation, F32 in_software, Truncated by_type) {
    record_float(operation, probe.truncates_in_software ? in_software : F32(by_type));
  };
  probe.first_truncated = probe.result_count;
  record_truncated("truncated +", toward_zero::sum(p, q), Truncated(x) + y);
  record_truncated("truncated -", toward_zero::sum(p, -q), Truncated(x) - y);
  record_truncated("truncated *", toward_zero::product(p, q), Truncated(x) * y);
  record_truncated("truncated /", toward_zero::quotient(p, q), Truncated(x) / y);
  record_truncated("truncated sqrt", toward_zero::root(p), sqrt(Truncated(x)));
  record_truncated("truncated conversion", toward_zero::converted(a), Truncated(a));
}

}  // namespace

template <Backend B>
void run_probe(LaneProbe& probe) {
  for (int first = 0; first < kMaxLanes; first += kLanes) probe_vector(probe, first);

  const I32 a = load(probe.a.data());
  const I32 b = load(probe.b.data());
  probe.lanes = kLanes;
  probe.mask_bits = bits_of(b < 0);
  store(probe.picked.data(), pick(a, b));
  store(probe.compressed.data(), compress(a, b < 0));
  store(probe.lowest.data(), lowest_lane(a));
  store_first(probe.stored_first.data(), a, probe.count + 1);
  store(probe.replaced_first.data(), b);
  replace_first(probe.replaced_first.data(), a, probe.count + 1);
  stream(probe.streamed.data(), a);
  store_quads(probe.quads.data(), {a, b, ~a, ~b});
}
template void run_probe<kBackend>(LaneProbe&);

}  // namespace retrobump::test
