// The JSON description of a ragdoll, named like `hero.ragdoll.json`. compile() takes one too.
// docs/ragdoll_fitting.md gives the format. Every call blocks and is safe on many threads.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sinew/asset/ragdoll_description.hpp"

namespace sinew {

/// Whether the name ends in `.ragdoll.json`, in any case.
bool is_ragdoll_source(const std::filesystem::path& path);

/// An error names the line, the JSON path and the cause. Joints are looked up later, when there is a skeleton.
Result<RagdollDescription> parse_ragdoll(std::string_view json);
/// The same for a file of any name, which an error names too.
Result<RagdollDescription> import_ragdoll(const std::filesystem::path& source);

/// JSON that reads back to the same bits. Refuses a description that is not valid.
Result<std::string> format_ragdoll(const RagdollDescription& description);
/// The same into a file, which is replaced only once the new one is whole.
Result<void> export_ragdoll(const RagdollDescription& description, const std::filesystem::path& path);

}  // namespace sinew
