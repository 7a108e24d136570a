#include "physics/lookup.hpp"

namespace sinew {

Result<bool> World::is_continuous(BodyId body) const {
  const Result<std::int32_t> index = find(*state_, body);
  if (!index) return index.error();
  return state_->bodies()[*index].is_continuous;
}

Result<void> World::set_continuous(BodyId body, bool is_continuous) {
  const Result<std::int32_t> index = find(*state_, body);
  if (!index) return index.error();
  state_->bodies().set_continuous(*index, is_continuous);
  return {};
}

}  // namespace sinew
