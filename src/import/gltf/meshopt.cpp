#include "import/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include "import/source_errors.hpp"

// meshoptimizer asserts on a stride or a count that does not suit a codec, so each is chosen only for those that do.

namespace sinew::gltf {
namespace {

using Codec = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
using Filter = void (*)(void*, std::size_t, std::size_t);

Result<Codec> choose_codec(const MeshoptStream& stream) {
  const std::size_t stride = stream.stride;
  const bool is_index = stride == 2 || stride == 4;
  if (stream.mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) return &meshopt_decodeVertexBuffer;
  if (stream.mode == "TRIANGLES" && is_index && stream.count % 3 == 0) return Codec{meshopt_decodeIndexBuffer};
  if (stream.mode == "INDICES" && is_index) return Codec{meshopt_decodeIndexSequence};
  return malformed("meshopt has no mode \"", stream.mode, "\" for ", stream.count, " elements of ", stride, " bytes");
}

Result<Filter> choose_filter(const MeshoptStream& stream) {
  const std::size_t stride = stream.stride;
  if (stream.filter.empty() || stream.filter == "NONE") return Filter{};
  if (stream.filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return &meshopt_decodeFilterOct;
  if (stream.filter == "QUATERNION" && stride == 8) return &meshopt_decodeFilterQuat;
  if (stream.filter == "EXPONENTIAL" && stride % 4 == 0) return &meshopt_decodeFilterExp;
  return malformed("meshopt has no filter \"", stream.filter, "\" for elements of ", stride, " bytes");
}

}  // namespace

Result<Bytes> decode_meshopt(const MeshoptStream& stream) {
  SINEW_ASSIGN(const Codec codec, choose_codec(stream));
  SINEW_ASSIGN(const Filter filter, choose_filter(stream));
  const std::uint64_t size = std::uint64_t{stream.count} * stream.stride;
  SINEW_TRY(check_decoded_size(size));
  // At best, the codecs spend 2 bits on 16 bytes.
  constexpr std::uint64_t best_ratio = 64;
  const Error damaged = malformed("its meshopt data is damaged. Export the file again.");
  if (size > stream.bytes.size() * best_ratio) return damaged;

  Bytes decoded(size);
  if (decoded.empty()) return decoded;
  const auto* source = reinterpret_cast<const unsigned char*>(stream.bytes.data());
  if (codec(decoded.data(), stream.count, stream.stride, source, stream.bytes.size()) != 0) return damaged;
  if (filter != nullptr) filter(decoded.data(), stream.count, stream.stride);
  return decoded;
}

}  // namespace sinew::gltf
