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

/// For each lane, the four bytes that begin `first_bytes` into its quad. `quad_bytes` says where in `frame` the quads
/// are.
HWY_INLINE WideBits load_words(const std::uint8_t* frame, const std::uint8_t* quad_bytes, WideBits first_bytes) {
#if HWY_TARGET == HWY_SCALAR
  std::uint32_t word = 0;
  std::memcpy(&word, frame + *quad_bytes + hn::GetLane(first_bytes), sizeof word);
  return splat_bits(word);
#else
  alignas(16) static constexpr std::uint32_t lowest_byte[4] = {0x00000000, 0x04040404, 0x08080808, 0x0C0C0C0C};
  const WideBits indices =
      hn::TableLookupBytes(first_bytes, hn::LoadDup128(BitsTag(), lowest_byte)) + splat_bits(0x03020100);
  const auto quads =
      load_quads(hn::Repartition<std::uint8_t, BitsTag>(), [=](int quad) { return frame + quad_bytes[quad]; });
  return hn::TableLookupBytes(hn::BitCast(BitsTag(), quads), indices);
#endif
}

/// One vector's worth of a row's fields. A byte shuffle deals them out to the lanes, so every width costs the same and
/// no gather is needed.
class Fields {
 public:
  HWY_INLINE Fields(const TrackGroup& group, int row, int lane)
      : first_byte_(group.first_byte), quad_bytes_(group.quad_bytes[row] + static_cast<unsigned>(lane) / 4) {
    const WideBits base_and_width = hn::LoadU(BitsTag(), group.bases[row] + lane);
    const WideBits step_code = widen(group.step_codes[row] + lane);
    positions_ = widen(group.positions[row] + lane);
    beyond_ = splat_bits(~0U) << (base_and_width & splat_bits(TrackGroup::width_mask));
    base_ = hn::BitCast(FloatTag(), hn::AndNot(splat_bits(TrackGroup::width_mask), base_and_width));
    step_ = hn::BitCast(FloatTag(), hn::ShiftLeft<TrackGroup::step_shift>(step_code) + splat_bits(group.least_step));
  }

  HWY_INLINE WideFloat read(const std::uint8_t* frame) const {
    const WideBits words = load_words(frame + first_byte_, quad_bytes_, hn::ShiftRight<3>(positions_));
    const WideBits fields = hn::AndNot(beyond_, words >> (positions_ & splat_bits(7)));
    return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), fields));
  }

  HWY_INLINE WideFloat value(WideFloat field) const { return base_ + field * step_; }

 private:
  static HWY_INLINE WideBits widen(const std::uint8_t* bytes) {
    return hn::PromoteTo(BitsTag(), hn::LoadU(hn::Rebind<std::uint8_t, BitsTag>(), bytes));
  }

  WideBits positions_, beyond_;
  WideFloat base_, step_;
  std::size_t first_byte_;
  const std::uint8_t* quad_bytes_;
};

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
