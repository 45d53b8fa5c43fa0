// The commands by which guest.s draws a PowerVR frame on a Dreamcast, shows it and sends it back.
#pragma once

#include <string>

#include "hwmodels/pvr2/trace.hpp"
#include "players/command_list.hpp"

namespace retrobump::players::dreamcast {

enum class Operation {
  leave,        ///< Returns to the loader.
  write,        ///< The payload, to consecutive words from `a`.
  fill,         ///< `b` words from `a`, with `c`.
  copy,         ///< `b` words to `a`, from `c`.
  store_half,   ///< The 16 bits `b`, to `a`.
  store_byte,   ///< The 8 bits `b`, to `a`.
  wait,         ///< Until the word at `a` has all of the bits `b`.
  send,         ///< The payload, in blocks of eight words, through the store queue at `a`.
  when,         ///< The payload is commands, which run if the word at `a`, masked by `b`, is `c`.
  transmit,     ///< `b` bytes from `a`, through the serial port at `c`.
  halt,         ///< Waits for ever.
  call_loader,  ///< The loader's call `a`, whose last arguments are `b` and `c`; see guest.s.
};

/// Where a loader puts a program, and starts it.
inline constexpr std::uint32_t kLoadAddress = 0x8c010000;

/// Through dcload, the picture goes to the file `picture` on the host. Throws an Error that says
/// what a console or the guest cannot take.
CommandList list_for(const pvr2::Trace& trace, const std::string& picture);

}  // namespace retrobump::players::dreamcast
