// From the bytes of video memory to the textures that control words name: sections 5, 5.3 and 5.4.
#pragma once

#include <cstdint>
#include <memory>

#include "base/function_ref.hpp"
#include "base/twiddle.hpp"
#include "hwmodels/pvr2/registers.hpp"
#include "hwmodels/texture_cache.hpp"
#include "raster/units/footprints.hpp"

namespace retrobump::pvr2 {

inline constexpr std::uint32_t kMemoryBytes = 8 << 20;

/// For the 16-bit formats but YUV. A bump texel keeps S in green and R in blue.
Argb decode_texel(TexelFormat format, std::uint16_t word);

/// Gives the 16 bits at an even 64-bit address below kMemoryBytes.
using TextureMemory = FunctionRef<std::uint16_t(std::uint32_t address)>;

/// The 64-bit addresses that a texture is read from. It is all of them if it is not in one piece.
TextureCache::Range source_of(TspWord tsp, TextureWord word, const TextureRegisters& registers);

class TextureStore {
 public:
  /// The texture as it is now. It is decoded again only if its own bytes or colours have changed,
  /// or if the decoded textures have passed TextureCache::kBudgetBytes.
  std::shared_ptr<const Footprints> find(TspWord tsp, TextureWord word,
                                         const TextureRegisters& registers, TextureMemory memory);
  /// In 64-bit addresses.
  void invalidate(TextureCache::Range written) { decoded_.invalidate(written); }

 private:
  TextureCache decoded_;
};

}  // namespace retrobump::pvr2
