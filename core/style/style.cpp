#include "style/style.hpp"

namespace riglab {

std::span<const Rule> styleRules() { return {}; }

std::vector<Finding> checkStyle(const Subject& /*subject*/, const Snapshot& /*snapshot*/) { return {}; }

}  // namespace riglab
