// Vectors whose 16-byte quarters or halves, their quads, each have an address of their own.
#if defined(SINEW_ANIM_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_ANIM_QUADS_INL
#undef SINEW_ANIM_QUADS_INL
#else
#define SINEW_ANIM_QUADS_INL
#endif

#include "math/wide-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

template <class Tag>
inline constexpr int quad_count = static_cast<int>(hn::MaxLanes(Tag()) * sizeof(hn::TFromD<Tag>) / 16);

/// Loads each quad from `address_of(quad)`, which need not be aligned.
template <class Tag, class AddressOf>
HWY_INLINE hn::Vec<Tag> load_quads(Tag tag, const AddressOf& address_of, int first = 0) {
  if constexpr (quad_count<Tag> == 1) {
    return hn::LoadU(tag, address_of(first));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_quads(half, address_of, first + quad_count<Tag> / 2),
                       load_quads(half, address_of, first));
  }
}

template <class Tag, class AddressOf>
HWY_INLINE void store_quads(hn::Vec<Tag> value, Tag tag, const AddressOf& address_of, int first = 0) {
  if constexpr (quad_count<Tag> == 1) {
    hn::StoreU(value, tag, address_of(first));
  } else {
    const hn::Half<Tag> half;
    store_quads(hn::LowerHalf(half, value), half, address_of, first);
    store_quads(hn::UpperHalf(half, value), half, address_of, first + quad_count<Tag> / 2);
  }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
