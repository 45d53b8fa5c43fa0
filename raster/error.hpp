#pragma once

#include <stdexcept>

namespace retrobump {

/// Bad input or usage. The message is one line: the cause, then the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace retrobump
