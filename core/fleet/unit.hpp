#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "fleet/matrix.hpp"
#include "rig/aims.hpp"
#include "rig/playhead.hpp"

namespace riglab {

/// Red, green, blue and opacity, which multiply a material's own.
inline constexpr Column kUntinted{1, 1, 1, 1};

/// What the rig's `fx` has done to one node of a standing machine.
struct Effect {
  Matrix local{};  ///< for a node that no clip drives
  bool visible = true;
  std::array<double, kChannelsPerPart> offsets{};  ///< for a part: from the end of the resting clip
};

/// A collapse that one unit plays in place of the model's clips.
struct Ruin {
  CompiledRig rig;              ///< its last clip, which follows the model's
  std::vector<Effect> effects;  ///< as they showed when it began, for nodes that no clip can move
  Box box{};                    ///< holds it throughout

  /// The fall is planned with such a node as built, so it goes back there in the fall's first half.
  Matrix homing(int effect, const Matrix& built, double time) const;
};

/// All that a unit's pose and colours depend on.
struct Unit {
  Matrix placement{};
  Playhead head{};
  double explode = 0;
  Aims aims{};
  std::vector<std::uint8_t> switchedOff{};  ///< for each part, the flags below; empty until one is set
  std::vector<Column> tints{};              ///< for each region, as far as the last that was set
  std::unique_ptr<Ruin> ruin{};

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): `shared` is always the fleet's own
  const CompiledRig& rig(const CompiledRig& shared) const { return ruin ? ruin->rig : shared; }

  static constexpr std::uint8_t kDisabled = 1;
  static constexpr std::uint8_t kSilenced = 2;
  bool has(int part, unsigned flags) const { return !switchedOff.empty() && (switchedOff[part] & flags) != 0; }
  bool faded() const {
    return std::ranges::any_of(tints, [](Column tint) { return tint[3] < 1; });
  }
};

}  // namespace riglab
