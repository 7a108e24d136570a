// The JSON that the commands print. It is valid whatever bytes a name holds: those that are not UTF-8 become U+FFFD.
#pragma once

#include "inspection.hpp"
#include "posed_model.hpp"

namespace sinew::cli {

void print_json(const std::string& file, const Inspection& inspection);
void print_json(const PosedModel& model);

}  // namespace sinew::cli
