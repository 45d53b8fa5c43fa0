// What the WebAssembly module exports. An answer lasts until the next request.
#include "demos/web/engine/engine.hpp"

namespace {

retrobump::web::Answer& last_answer() {
  static retrobump::web::Answer answer;
  return answer;
}

}  // namespace

extern "C" {

const char* engine_answer(const char* request) {
  static retrobump::web::Engine engine;
  last_answer() = engine.answer(request);
  return last_answer().json.c_str();
}

const char* engine_bytes() { return last_answer().bytes.data(); }

std::size_t engine_byte_count() { return last_answer().bytes.size(); }
}
