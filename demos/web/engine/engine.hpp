// All that the page asks of the library. src/engine/protocol.ts spells out each request and its
// answer. A request says everything that its answer depends on, so any worker may be given any.
#pragma once

#include <list>
#include <string>
#include <string_view>

#include "demos/web/engine/subject.hpp"

namespace retrobump::web {

struct Answer {
  std::string json;   ///< An object. It has a member "error" if the request failed.
  std::string bytes;  ///< A file, or a picture's red, green, blue and 255.
};

class Engine {
 public:
  Answer answer(std::string_view request);

 private:
  class Job;

  /// Takes the words of `view`. The few that were last asked for stay open.
  OpenSubject& subject(std::vector<std::string> words, Framing framing);

  Registry registry_ = Registry::builtin();
  Rasterizer rasterizer_;
  std::list<std::pair<std::vector<std::string>, OpenSubject>> subjects_;  ///< The latest first.
};

}  // namespace retrobump::web
