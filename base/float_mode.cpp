#include "base/float_mode.hpp"

#include <cstdint>

namespace retrobump {
namespace {

#if defined(__x86_64__)
using Control = unsigned;
constexpr Control kIeee = 0x1f80;  // MXCSR with every exception masked
constexpr Control kTowardZero = 0x6000;
constexpr Control kFlushDenormals = 0x8040;
Control read_control() {
  Control control = 0;
  asm volatile("stmxcsr %0" : "=m"(control));
  return control;
}
void write_control(Control control) { asm volatile("ldmxcsr %0" : : "m"(control) : "memory"); }
#elif defined(__aarch64__)
using Control = std::uint64_t;
constexpr Control kIeee = 0;  // FPCR
constexpr Control kTowardZero = 3 << 22;
constexpr Control kFlushDenormals = 1 << 24;
Control read_control() {
  Control control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return control;
}
void write_control(Control control) { asm volatile("msr fpcr, %0" : : "r"(control) : "memory"); }
#elif defined(__wasm__)
using Control = unsigned;  // there is no such register
constexpr Control kIeee = 0;
constexpr Control kTowardZero = 0;
constexpr Control kFlushDenormals = 0;
Control read_control() { return kIeee; }
void write_control(Control /*control*/) {}
#else
#error "retrobump supports x86-64, AArch64 and WebAssembly"
#endif

class ControlScope {
 public:
  explicit ControlScope(Control control) : saved_(read_control()) { write_control(control); }
  ControlScope(const ControlScope&) = delete;
  ControlScope& operator=(const ControlScope&) = delete;
  ~ControlScope() { write_control(saved_); }

 private:
  Control saved_;
};

}  // namespace

[[gnu::noinline]] void with_float_mode(FloatMode mode, FunctionRef<void()> work) {
  const ControlScope scope(mode == FloatMode::ieee ? kIeee : kIeee | kTowardZero | kFlushDenormals);
  work();
}

}  // namespace retrobump
