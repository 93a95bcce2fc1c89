#pragma once

#include <vector>

#include "fleet/reach.hpp"
#include "fleet/unit_index.hpp"
#include "fleet/views.hpp"

namespace riglab {

/// Many playheads on one rig. Every unit keeps time, and only those that a view holds are posed.
/// Calls take the id of a live unit. A removed unit's id is reused.
class Fleet {
 public:
  explicit Fleet(FleetSource source);
  Fleet(const Fleet&) = delete;
  Fleet& operator=(const Fleet&) = delete;
  ~Fleet() = default;

  /// Finite, and not a mirror image, which instancing would draw inside out.
  static bool canPlace(const Affine& placement);
  /// The most units whose poses would fit in the table, were all in view.
  int mostUnits() const;
  /// Takes the memory for this many units at once. `spawn` takes more as it needs.
  void reserve(int capacity) { members_.reserve(capacity); }

  /// Returns the new unit's id. The unit starts in a new rig's resting pose.
  int spawn(const Affine& placement);
  void remove(int id);
  void place(int id, const Affine& placement);

  void play(int id, int clip, double from);
  void seek(int id, int clip, double time);
  void drive(int id, int clip, double time, bool soundBackwards);
  void reverse(int id, bool soundBackwards = false);
  /// Plays a collapse of this unit's own, until it is sent to another clip. It is the description's last clip, which
  /// comes after as many as the model has. Motion from `fx` stops where it is.
  void collapse(int id, const Description& description, bool fromEffects);
  unsigned mode(int id) { return head(id).mode(rigOf(id)); }
  void setMode(int id, unsigned mode);
  /// How far `fx` has moved one of its parts' channels.
  double shift(int id, int part, int channel) const;
  double explode(int id) const { return members_[id].unit.explode; }
  /// These four refuse a number that is not finite, a negative colour, and an opacity outside 0 to 1.
  bool setExplode(int id, double amount);
  bool setAim(int id, int part, int channel, double offset);
  bool setColor(int id, int region, double red, double green, double blue);
  bool setOpacity(int id, int region, double opacity);
  void setPartEnabled(int id, int part, bool on);
  void setSoundEnabled(int id, int part, bool on) { setFlag(id, part, Unit::kSilenced, !on); }
  double aim(int id, int part, int channel) const { return members_[id].unit.aims.at(slotOf(part, channel)); }
  bool partEnabled(int id, int part) const { return !members_[id].unit.has(part, Unit::kDisabled); }
  bool soundEnabled(int id, int part) const { return !members_[id].unit.has(part, Unit::kSilenced); }
  /// For speed, muting, stopping, finishing and reading; seeking through it would leave the pose stale.
  Playhead& head(int id) { return members_[id].unit.head; }
  Matrix partMatrix(int id, int part) { return poser_.partMatrix(members_[id].unit, part); }
  /// The unit's pose, seen or not. It lasts until the next call.
  std::span<const Column> poseOf(int id);

  /// Moves every playing unit on by `dt` wall seconds; the others cost nothing.
  void advance(double dt);
  /// The next unit that the last `advance` left with a cue or an end to report, or -1.
  int nextDue();
  /// The sequence of the unit's next audible cue, or -1.
  int nextCue(int id);

  /// Notes how `fx` has left a node of a machine that stands at the end of its resting clip.
  void setEffect(int node, const Affine& local, const Channels& channels, bool visible);
  /// Shows the effects that were set. True if one is on a new node, which gives the model new bones and mesh places.
  bool showEffects();

  /// Culls for the view with this key, and brings the poses in the table up to date. The view lasts until the next
  /// call.
  const View& look(int key, const Frustum& frustum);
  Views& views() { return views_; }
  /// The units that a ray may hit. They last until the next call.
  const std::vector<int>& along(const Vec3& origin, const Vec3& direction);
  /// Holds every unit through every clip.
  const Box& bounds() { return index_.bounds(); }

  int size() const { return countOf(members_) - countOf(freeIds_); }
  bool anyFaded() const { return faded_ > 0; }
  /// Changes whenever a unit may look different.
  int revision() const { return static_cast<int>(revision_ % (1U << 30U)); }
  const FleetModel& model() const { return model_; }

 private:
  struct Member {
    Unit unit{};
    bool live = false;
    bool stale = false;  ///< it is listed in `stale_`
  };

  const CompiledRig& rigOf(int id) const { return members_[id].unit.rig(model_.rig); }
  /// Call before a unit goes to a clip.
  const CompiledRig& enter(int id, int clip);
  void wake(int id);
  void changed(int id);
  void locate(int id);
  void setFlag(int id, int part, std::uint8_t flag, bool set);
  Column& tintOf(int id, int region);
  bool step(int id, double seconds);
  void poseStale();
  bool makeRoomForEffects();
  int fadedFirst(const Frustum& frustum);

  FleetSource source_;
  FleetModel model_;
  std::vector<int> effectNodes_;
  std::vector<Effect> effects_;
  Poser poser_;
  Reach reach_;
  UnitIndex index_;
  Views views_;
  std::vector<Member> members_;
  std::vector<int> freeIds_;
  std::vector<std::uint64_t> awake_;  ///< a bit for each unit that may be playing
  std::vector<int> stale_;            ///< units whose seat may hold an old pose
  std::vector<int> due_;
  std::vector<int> found_;
  std::vector<Column> lonePose_;
  int nextDue_ = 0;
  int faded_ = 0;
  std::uint64_t layout_ = 1;  ///< counts the changes that can alter what a view holds
  unsigned revision_ = 0;
  bool inUse_ = false;  ///< whether a view was opened or a pose written since the last `advance`
};

}  // namespace riglab
