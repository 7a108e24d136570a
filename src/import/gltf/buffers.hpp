#pragma once

#include <optional>
#include <span>

#include "import/gltf/document.hpp"
#include "import/gltf/uri.hpp"

namespace sinew::gltf {

/// The bytes behind a document's buffer views. Each file is read, and each view decompressed, when first asked for.
class Buffers {
 public:
  /// `document` and `binary`, the binary half of a `.glb`, must outlive it.
  Buffers(const Document& document, std::span<const std::byte> binary, FileScope scope);

  /// Valid for as long as this object is.
  Result<std::span<const std::byte>> view(int index);

  const FileScope& scope() const { return scope_; }

 private:
  Result<std::span<const std::byte>> buffer(int index);
  Result<std::span<const std::byte>> range(int buffer_index, std::size_t offset, std::size_t size);

  const Document& document_;
  std::span<const std::byte> binary_;
  FileScope scope_;
  std::vector<std::optional<Bytes>> files_;
  std::vector<std::optional<Bytes>> decompressed_views_;
};

}  // namespace sinew::gltf
