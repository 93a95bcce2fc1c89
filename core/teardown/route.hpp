// The camera's keys for a film's beats.
#pragma once

#include "teardown/beats.hpp"
#include "teardown/framing.hpp"

namespace riglab::teardown {

/// What the opening shows, if the beats call for it.
struct Cast {
  Box moving;     ///< around the real motion
  int alone = 0;  ///< the part that the rest gather round
};

/// The opening, an orbit as the product opens, a dive to each highlight and the ending, clear of every part's box.
std::vector<Key> planCamera(const Scene& scene, const Beats& beats, std::span<const int> macros, const Cast& cast = {});

}  // namespace riglab::teardown
