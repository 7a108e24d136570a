// Reading the fields of clip_format.hpp, a vector of them at a time.
#if defined(SINEW_ANIM_FIELDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_ANIM_FIELDS_INL
#undef SINEW_ANIM_FIELDS_INL
#else
#define SINEW_ANIM_FIELDS_INL
#endif

#include <cstdint>
#include <cstring>

#include "anim/clip_format.hpp"
#include "anim/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

HWY_INLINE WideBits splat_bits(std::uint32_t value) { return hn::Set(BitsTag(), value); }

/// One vector's worth of a block's fields. A byte shuffle deals them out to the lanes, so every width costs the same
/// and no gather is needed.
class Fields {
 public:
  HWY_INLINE Fields(const FieldBlock& block, int lane)
      : bases_(hn::LoadU(FloatTag(), block.bases + lane)),
        steps_(hn::LoadU(BitsTag(), block.steps + lane)),
        quad_bytes_(block.quad_bytes + static_cast<unsigned>(lane) / 4) {
    const WideBits ones = splat_bits(~0U >> 1) >> hn::AndNot(steps_, splat_bits(FieldBlock::width_mask));
    mask_ = ones << (hn::ShiftRight<FieldBlock::position_shift>(steps_) & splat_bits(7));
  }

  HWY_INLINE WideFloat read(const std::uint8_t* frame) const {
    const WideFloat bits = hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), load_words(frame) & mask_));
    return bases_ + bits * hn::BitCast(FloatTag(), steps_);
  }

 private:
  // For each lane, the four bytes that begin with its field's first.
  HWY_INLINE WideBits load_words(const std::uint8_t* frame) const {
#if HWY_TARGET == HWY_SCALAR
    std::uint32_t word = 0;
    std::memcpy(&word, frame + *quad_bytes_ + (hn::GetLane(steps_) >> 8 & 0xFF), sizeof word);
    return splat_bits(word);
#else
    alignas(16) static constexpr std::uint32_t second_byte[4] = {0x01010101, 0x05050505, 0x09090909, 0x0D0D0D0D};
    const WideBits indices =
        hn::TableLookupBytes(steps_, hn::LoadDup128(BitsTag(), second_byte)) + splat_bits(0x03020100);
    const auto quads =
        load_quads(hn::Repartition<std::uint8_t, BitsTag>(), [&](int quad) { return frame + quad_bytes_[quad]; });
    return hn::TableLookupBytes(hn::BitCast(BitsTag(), quads), indices);
#endif
  }

  WideFloat bases_;
  WideBits steps_, mask_;
  const std::uint16_t* quad_bytes_;
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
