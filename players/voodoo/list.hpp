// The commands by which guest.asm plays a Voodoo trace inside an emulator. No list holds a write to
// the DAC, which makes the card's clocks, or to the video timing.
#pragma once

#include <string>
#include <string_view>

#include "hwmodels/voodoo/bus.hpp"
#include "players/command_list.hpp"

namespace retrobump::players::dos {

/// Addresses count from the card's base. A text or a header is the payload's first `a` bytes.
enum class Operation {
  end,
  write,       ///< The payload, to consecutive words from `a`.
  fill,        ///< `b` words from `a`, with `c`.
  write_half,  ///< The 16 bits `b`, to `a`.
  configure,   ///< `b`, to the word at `a` in PCI configuration space.
  wait_idle,   ///< Until the word at `a` has had none of the bits `b`, `c` times running.
  save,        ///< Appends `b` bytes from `a` to the file.
  create,      ///< The file that the text names.
  append,      ///< A header, to the file.
  close,
  print,    ///< A text.
  only_on,  ///< The payload is commands, which are skipped unless the PCI device's id is `a`.
};

struct Take {
  voodoo::Card card;
  CommandList commands;  ///< They reset the card, play the trace, and append to the open file.
};

/// Takes a trace of either version; of a version 2 trace it plays up to the last picture. Throws an
/// Error that says what a card or the guest cannot take.
Take take_of(std::string_view trace, const std::string& name, Rasterizer& rasterizer);

/// The file that a take saves on the model of its card.
std::string rehearse(const Take& take, voodoo::Variant variant, Rasterizer& rasterizer);

/// A version 1 trace with its chip line changed. Any other text is given back as it is.
std::string restated_for(voodoo::Chip chip, std::string trace);

/// Adds a take, which saves PICTURES\NAME.BMP if the card is the right one.
void add_take(CommandList& list, const Take& take, const std::string& name);

/// The bytes of PLAY.LST.
std::string file_of(CommandList list);

}  // namespace retrobump::players::dos
