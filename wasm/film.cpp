// A film's overlay and soundtrack. Every call takes and returns plain data.
#include "bind.hpp"
#include "film/overlay.hpp"
#include "film/soundtrack.hpp"

namespace riglab::wasm {

using namespace film;

void fields(auto& field, Pixel& p) { field("x", p.x)("y", p.y); }
void fields(Reader& field, Column& c) { field("x", c.x)("top", c.top)("bottom", c.bottom)("pitch", c.pitch); }
void fields(Reader& field, LabelTrack& t) { field("from", t.from)("to", t.to)("anchors", t.anchors); }
void fields(Writer& field, const Reveal& r) {
  field("dot", r.dot)("line", r.line)("text", r.text)("opacity", r.opacity);
}
void fields(Writer& field, const Mix& m) { field("voice", m.voice)("music", m.music)("foley", m.foley); }

void fields(Reader& field, FilmTiming& t) {
  field("seconds", t.seconds)("open", t.open)("close", t.close)("opensInSilence", t.opensInSilence);
  const double dimensions = Reader(field.get<val>("dimensions")).get<double>("from");
  t.dimensions = field.get<std::optional<double>>("sheet").value_or(dimensions);
}

void fields(Reader& field, SoundEvent& e) {
  field("time", e.time)("type", e.type)("finish", e.finish)("size", e.size);
  field("position", e.position)("eye", e.eye)("target", e.target);
}

void fields(Writer& field, const Sound& s) {
  field("time", s.time)("pitch", s.pitch)("gain", s.gain)("pan", s.pan)("voice", s.voice);
}

EMSCRIPTEN_BINDINGS(film) {
  expose<planRows>("planRows");
  expose<untangle>("untangle");
  expose<revealAt>("revealAt");
  expose<roomForColumn>("roomForColumn");
  expose<uprightAlong>("uprightAlong");
  expose<inFrame>("inFrame");
  expose<findBlackTile>("findBlackTile");
  expose<planFoley>("planFoley");
  expose<planScore>("planScore");
  expose<planMix>("planMix");
  expose<[] { return kMixStepsPerSecond; }>("mixStepsPerSecond");
}

}  // namespace riglab::wasm
