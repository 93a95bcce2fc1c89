// How far a unit extends, so that it can be culled without being posed.
#pragma once

#include <vector>

#include "fleet/poser.hpp"

namespace riglab {

class Reach {
 public:
  /// Poses the model through every clip. It must outlive this.
  Reach(const FleetSource& source, const FleetModel& model, Poser& poser);

  /// In the unit's own space: holds it through every clip, with its explosion and its aims.
  Box of(const Unit& unit) const;
  /// Holds a unit through its ruin's clip, and leaves it at the start of that.
  Box ofRuin(Unit& unit, Poser& poser) const;
  /// Makes room for an effect that slides a bone by `distance` and scales it by `factor`. True if that took more.
  bool allow(int bone, double distance, double factor);

 private:
  struct Joint {
    Box pivots{};        ///< everywhere that the bone's pivot goes
    double pivot = 0;    ///< from the bone's origin
    double length = 0;   ///< from the pivot to the parent's
    double radius = 0;   ///< about the pivot, holds the bone and its riders however they turn
    double stretch = 0;  ///< the greatest scale of the space in which the bone slides
    double slack = 0;    ///< what its effect has needed
  };

  void measure(const FleetSource& source, const std::vector<Affine>& matrices);
  Box swing(int bone) const { return joints_[bone].pivots.grown(joints_[bone].radius); }

  const FleetModel* model_;
  std::vector<Joint> joints_;
  Box box_;
  double explosion_ = 0;  ///< the furthest that an explosion of 1 carries a part
  double slack_ = 0;
};

}  // namespace riglab
