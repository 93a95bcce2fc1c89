#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "audit/finding.hpp"
#include "audit/motion.hpp"
#include "scene/still.hpp"

namespace riglab {

/// Which sequence a finding names.
enum class Blame : std::uint8_t {
  OwnMove,   ///< the one that places the part itself; for a part that has none, as `LastMove`
  LastMove,  ///< the last to move the part or what it rides on, for a fault that begins as they come to rest
};

/// One clip of one rig, as each audit sees it. The arguments must outlive it.
class ClipView {
 public:
  ClipView(Layout& layout, const Clip& source, const CompiledClip& clip, const Motion& motion);

  Layout& layout() const { return *layout_; }
  const Clip& source() const { return *source_; }
  const CompiledClip& clip() const { return *clip_; }
  const Motion& motion() const { return *motion_; }
  const std::vector<const Step*>& stepsOf(int part) const { return steps_[part]; }
  const std::string& partName(int part) const { return layout_->parts()[part].name; }
  const std::string& sequenceName(const Step& step) const { return source_->sequences[step.sequence].name; }

  /// The root always counts as visible unless it is a part: hiding it is the host's business.
  bool visible(int node, Tick tick) const;
  bool shown(int node, Tick tick) const;
  Affine world(int node, Tick tick) const;
  Still still(int top, Tick tick) const;
  /// A world box that holds a mesh all through the clip, exploded by up to that amount either way.
  Box reach(int mesh, double explode) const;

  /// A finding about `part`, naming the sequence that put it where it is.
  Finding finding(std::string_view audit, std::string_view code, int part, Tick tick,
                  Blame blame = Blame::OwnMove) const;

 private:
  Layout* layout_;
  const Clip* source_;
  const CompiledClip* clip_;
  const Motion* motion_;
  std::vector<std::vector<const Step*>> steps_;
};

}  // namespace riglab
