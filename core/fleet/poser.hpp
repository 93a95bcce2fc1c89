#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fleet/model.hpp"
#include "rig/playhead.hpp"

namespace riglab {

struct Unit {
  Matrix placement{};
  Playhead head{};
  double explode = 0;
  int slot = -1;                          ///< its place in every batch; -1 while it is not in the fleet
  std::span<std::uint8_t> switchedOff{};  ///< for each part, the flags below; empty until one is set

  static constexpr std::uint8_t kDisabled = 1;
  static constexpr std::uint8_t kSilenced = 2;
  bool has(int part, unsigned flags) const { return !switchedOff.empty() && (switchedOff[part] & flags) != 0; }
};

/// The slots of a batch that were written since the host last cleared this; none while `end` is 0.
struct Touched {
  std::int32_t begin = 0;
  std::int32_t end = 0;
};

/// Writes units' instance matrices. It keeps nothing for a unit, so a pose depends only on the unit's own state.
class Poser {
 public:
  /// The model must outlive it.
  Poser(const FleetModel& model, int capacity);

  void poseAll(const Unit& unit);
  /// Advances the unit's playhead and rewrites only the bones that moved, and those that ride on them.
  void advance(Unit& unit, double step);
  /// Where a part stands, shown or not.
  Matrix partMatrix(const Unit& unit, int part);

  std::span<const Matrix> matrices() const { return matrices_; }
  std::span<Touched> touched() { return touched_; }

 private:
  struct Posed {
    Matrix world;
    bool shown = true;
    std::uint64_t posedIn = 0;
    std::uint64_t movedIn = 0;
  };
  struct Target {
    Matrix* matrices;
    int stride;
    bool mirrored;
  };

  void begin(const Unit& unit);
  const Posed& pose(const Unit& unit, int index);
  void draw(const Unit& unit, int top);
  void store(int batch, int slot, int index, const Matrix& matrix);

  const FleetModel* model_;
  std::vector<Matrix> matrices_;
  std::vector<Target> targets_;
  std::vector<Touched> touched_;
  std::vector<Posed> posed_;
  std::vector<int> moved_;
  std::uint64_t pass_ = 0;
};

}  // namespace riglab
