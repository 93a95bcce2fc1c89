#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rig/description.hpp"

namespace riglab {

/// One breach of the contract. `clip`, `sequence` and `part` are empty where they do not apply.
struct Problem {
  std::string_view code;
  std::string clip;
  std::string sequence;
  std::string part;
  std::string message;  ///< one line, naming the place
};

bool exceedsLimits(const Description& rig);

/// Everything that makes the rig unplayable. Past a size limit, that alone is reported.
std::vector<Problem> unplayableProblems(const Description& rig);

/// The unplayable problems, then whatever else breaks the contract. Only a rig needs `deploy` and `retract`.
std::vector<Problem> contractProblems(const Description& rig, const Interface& members, bool isRig = true);

}  // namespace riglab
