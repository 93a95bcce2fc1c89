// What a game does to a unit beyond playing it: driving, resuming and collapsing.
#include "fleet/fleet.hpp"

namespace riglab {

const CompiledRig& Fleet::enter(int id, int clip) {
  std::unique_ptr<Ruin>& ruin = members_[id].unit.ruin;
  if (ruin && clip < countOf(model_.rig.clips)) {
    ruin.reset();
    locate(id);
  }
  return rigOf(id);
}

void Fleet::drive(int id, int clip, double time, bool soundBackwards) {
  head(id).drive(enter(id, clip), clip, time, soundBackwards);
  changed(id);
}

void Fleet::setMode(int id, unsigned mode) {
  head(id).setMode(rigOf(id), mode);
  wake(id);
}

double Fleet::shift(int id, int part, int channel) const {
  const int effect = model_.bones[model_.boneOfPart[part]].effect;
  return effect >= 0 && poser_.showsEffects(members_[id].unit) ? effects_[effect].offsets[channel] : 0;
}

void Fleet::collapse(int id, const Description& description) {
  Unit& unit = members_[id].unit;
  auto ruin = std::make_unique<Ruin>(Ruin{.rig = compile(description), .effects = {}});
  if (poser_.showsEffects(unit)) ruin->effects = effects_;
  unit.ruin = std::move(ruin);
  unit.ruin->box = reach_.ofRuin(unit, poser_);
  locate(id);
  play(id, head(id).clip(), 0);
}

}  // namespace riglab
