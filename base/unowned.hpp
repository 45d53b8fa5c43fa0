#pragma once

#include <memory>

namespace retrobump {

/// A shared pointer that owns nothing, so copying it takes no atomic instruction. The caller sees
/// to it that the object lasts.
template <class T>
std::shared_ptr<T> unowned(T* object) {
  return {std::shared_ptr<T>(), object};
}

}  // namespace retrobump
