#include "audit/clip_view.hpp"

#include <algorithm>

namespace riglab {

ClipView::ClipView(Layout& layout, const Clip& source, const CompiledClip& clip, const Motion& motion)
    : layout_(&layout), source_(&source), clip_(&clip), motion_(&motion), steps_(layout.parts().size()) {
  for (const Step& step : clip.steps) steps_[step.part].push_back(&step);
}

bool ClipView::visible(int node, Tick tick) const {
  return (node == 0 && layout_->partAt(0) < 0) || motion_->visible(node, tick);
}

bool ClipView::shown(int node, Tick tick) const {
  for (; node >= 0; node = layout_->scene().nodes[node].parent) {
    if (!visible(node, tick)) return false;
  }
  return true;
}

Affine ClipView::world(int node, Tick tick) const {
  if (node < 0) return {};
  return world(layout_->scene().nodes[node].parent, tick) * motion_->local(node, tick);
}

Still ClipView::still(int top, Tick tick) const {
  const int parent = layout_->scene().nodes[top].parent;
  if (!shown(parent, tick)) return {};
  return takeStill(*layout_, top, world(parent, tick), [&](int node) {
    return visible(node, tick) ? std::optional(motion_->local(node, tick)) : std::nullopt;
  });
}

Box ClipView::reach(int mesh, double explode) const {
  const Scene& scene = layout_->scene();
  Box box = layout_->geometryBox(scene.meshes[mesh].geometry);
  for (int node = scene.meshes[mesh].node; node >= 0; node = scene.nodes[node].parent) {
    box = motion_->sweep(node, box);
    const int part = layout_->partAt(node);
    if (part >= 0) box = box.grown(explode * glm::length(layout_->parts()[part].explode.value_or(Vec3(0))));
  }
  return box;
}

Finding ClipView::finding(std::string_view audit, std::string_view code, int part, Tick tick, Blame blame) const {
  const Step* latest = nullptr;
  const Step* next = nullptr;
  for (int rider = part; rider >= 0; rider = layout_->parentPart(rider)) {
    for (const Step* step : steps_[rider]) {
      if (step->start <= tick && (step->end <= tick || !step->moves)) {
        if (latest == nullptr || std::min(step->end, tick) > std::min(latest->end, tick)) latest = step;
      } else if (next == nullptr || step->start < next->start) {
        next = step;
      }
    }
    if (rider == part && blame == Blame::OwnMove && std::ranges::any_of(steps_[part], &Step::moves)) break;
  }
  // Before its first sequence a part sits at that sequence's `from`.
  const Step* cause = latest != nullptr ? latest : next;
  return {.audit = audit,
          .code = code,
          .clip = source_->name,
          .time = secondsOf(tick),
          .sequence = cause != nullptr ? sequenceName(*cause) : std::string(),
          .parts = {partName(part)}};
}

}  // namespace riglab
