#pragma once

#include <cstdint>
#include <vector>

#include "fleet/model.hpp"
#include "fleet/unit.hpp"

namespace riglab {

/// Writes units' poses, as `FleetModel::texels` texels each. It keeps nothing for a unit, so a pose depends only on the
/// unit's own state and the effects.
class Poser {
 public:
  /// The arguments must outlive it. There is one effect for each of the model's.
  Poser(const FleetSource& source, const FleetModel& model, const std::vector<Effect>& effects);

  void poseAll(const Unit& unit, Column* pose);
  /// Advances the unit's playhead, and rewrites the bones that moved and those that ride on them. False if none did.
  bool advance(Unit& unit, double step, Column* pose);
  /// Rewrites what the effects move. False if the unit does not show them.
  bool poseEffects(const Unit& unit, Column* pose);
  /// Where a part stands, shown or not.
  Matrix partMatrix(const Unit& unit, int part);
  /// The same for every bone, without the effects.
  void boneMatrices(const Unit& unit, std::vector<Affine>& matrices);
  /// A machine that is being built, stowed or wrecked does not run.
  bool showsEffects(const Unit& unit) const;

 private:
  struct Posed {
    Matrix world;
    bool shown = true;
    std::uint64_t posedIn = 0;
    std::uint64_t movedIn = 0;
  };

  void begin(const Unit& unit);
  void markMoved(int bone);
  void writeMoved(const Unit& unit, Column* pose);
  const Posed& poseBone(const Unit& unit, int index);
  /// Returns whether the node is visible.
  bool enterKeyed(const Unit& unit, const Bone& bone, const Channels& offsets, Matrix& world) const;
  void write(const Unit& unit, int top, Column* pose);

  const FleetSource* source_;
  const FleetModel* model_;
  const std::vector<Effect>* effects_;
  std::vector<Posed> posed_;
  std::vector<int> moved_;
  std::uint64_t pass_ = 0;
  bool withEffects_ = false;
};

}  // namespace riglab
