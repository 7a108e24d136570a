#pragma once

#include "asset/files.hpp"
#include "asset/manifest.hpp"

namespace sinew {

struct CompiledFile {
  std::string name;
  Bytes bytes;
};

/// Every file of the prefab's compiled folder. The same prefab gives the same names and bytes.
/// Its clips must have been made on its own skeleton.
Result<std::vector<CompiledFile>> encode_prefab(const Prefab& prefab, const Provenance& provenance = {});

}  // namespace sinew
