#include "teardown/beats.hpp"

#include <cmath>

#include "math/order.hpp"
#include "teardown/acts.hpp"

namespace riglab::teardown {
namespace {

constexpr double kLabelStagger = 0.15;
constexpr double kSheetStagger = 0.05;
constexpr double kDiveSeconds = 2;  // from the orbit to a macro stop
constexpr double kAloneSeconds = 2.2;
constexpr double kMoveSeconds = 3;      // a graze or a rise
constexpr double kTravelSeconds = 1.3;  // to or from a close view
constexpr double kFirstText = 0.3;

/// Rounds up to a twentieth of a second, so that the file reads well and no hold is cut short.
double tidy(double seconds) { return std::ceil(seconds * 20 - 1e-6) / 20; }

double secondsToOpen(const Motion& motion) { return std::max(motion.openSeconds, 1.0); }
double secondsToClose(const Motion& motion) { return tidy(std::max(motion.closeSeconds, 1.5)); }

/// All before the product opens. Gives the earliest time at which it may.
double layOutOpening(Beats& beats, const Motion& motion, const Script& script) {
  double time = 0;
  if (script.opening == Opening::Assemble) {
    beats.cues.assemble = tidy(kAloneSeconds + kGatherSeconds);
    beats.gather = {.from = kAloneSeconds, .to = tidy(beats.cues.assemble + secondsToClose(motion))};
    time = beats.gather.to;
  }
  if (script.graze) {
    const double from = time > 0 ? tidy(time + kTravelSeconds) : 0;
    beats.graze = {.from = from, .to = from + kMoveSeconds};
    time = beats.graze.to + kTravelSeconds;
  }
  if (script.motion > 0) {
    beats.motion = {.from = tidy(time + 0.6), .to = tidy(time + 0.6 + script.motion)};
    beats.motionInMacro = script.opening == Opening::Motion;
    time = beats.motion.to + (beats.motionInMacro ? 1.1 : 0);
  }
  const double cardRead = kFirstText + script.card + 0.4 - secondsToOpen(motion);
  return std::max({time + 0.6, 1.8, cardRead, script.spoken ? kFirstText + script.captions[0] : 0});
}

/// All after the product has closed. Gives the least length of the film.
double layOutEnding(Beats& beats, const Motion& motion, const Script& script) {
  const double credit = script.spoken ? script.captions[3] + 0.3 : 0;
  beats.dimensions.from = beats.closed;
  if (script.ending == Ending::Drawing) {
    beats.drawing.from = tidy(beats.closed + 0.6);
    beats.dimensions.from = tidy(beats.drawing.from + 1);
  }
  if (script.ending != Ending::Sheet) return tidy(beats.dimensions.from + std::max(2.6, credit));
  beats.cues.sheet = tidy(beats.closed + 0.7);
  beats.frozen.from = tidy(beats.cues.sheet + secondsToOpen(motion));
  double end = beats.frozen.from + std::max(3.0, credit);
  for (const double reading : script.sheet) {
    beats.sheet.push_back({.from = tidy(beats.frozen.from + countOf(beats.sheet) * kSheetStagger)});
    end = std::max(end, beats.sheet.back().from + reading);
  }
  return tidy(end);
}

/// `slack` is added to each hold.
Beats layOutFilm(const Motion& motion, const Script& script, double slack) {
  Beats beats;
  beats.cues.open = tidy(layOutOpening(beats, motion, script) + slack / 2);
  beats.held.from = tidy(beats.cues.open + secondsToOpen(motion));
  if (script.card > 0)
    beats.card = {.from = kFirstText, .to = tidy(kFirstText + std::max(script.card, std::min(beats.cues.open, 3.6)))};
  double hold = std::max(3.0, script.spoken ? script.captions[1] : 0);
  for (int i = 0; i < countOf(script.overview); ++i) hold = std::max(hold, i * kLabelStagger + script.overview[i]);
  beats.held.to = tidy(beats.held.from + hold + slack);
  for (int i = 0; i < countOf(script.overview); ++i)
    beats.overview.push_back({.from = tidy(beats.held.from + i * kLabelStagger), .to = beats.held.to});
  double time = beats.held.to;
  if (script.rise) {
    beats.rise = {.from = tidy(time + kTravelSeconds), .to = tidy(time + kTravelSeconds + kMoveSeconds)};
    time = beats.rise.to;
  }
  const double spokenBy = script.spoken ? beats.held.to + 0.5 + script.captions[2] : 0;
  for (const double reading : script.macros) {
    const double from = tidy(time + kDiveSeconds - kLabelLead);
    const double to = std::max(from + std::max(reading, 3.0) + slack, spokenBy - kLeaveSeconds);
    beats.macros.push_back({.from = from, .to = tidy(to)});
    time = beats.macros.back().to + kLeaveSeconds;
  }
  beats.cues.close = tidy(std::max(time, spokenBy));
  beats.closed = tidy(beats.cues.close + secondsToClose(motion));
  beats.seconds = layOutEnding(beats, motion, script);
  return beats;
}

void layOutCaptions(Beats& beats, const Script& script) {
  const std::array<double, 4> wanted{kFirstText, beats.held.from, beats.held.to + 0.4,
                                     std::min(beats.dimensions.from, beats.seconds - script.captions[3] - 0.3)};
  double free = 0;
  for (int i = 0; i < countOf(wanted); ++i) {
    const double from = tidy(std::max(wanted[i], free));
    const double to = tidy(from + script.captions[i] + 0.1);
    if (script.captions[i] == 0 || to > beats.seconds) continue;
    beats.captions[i] = {.from = from, .to = to};
    free = to + 0.2;
  }
}

}  // namespace

double readingSeconds(std::string_view text) {
  double seconds = 1.5;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte >= 0x80 && byte < 0xC0) || byte == 0xCC) continue;  // the rest of a character, or a combining accent
    // These lead U+3000 to U+DFFF: kana, ideographs and hangul.
    seconds += byte >= 0xE3 && byte <= 0xED ? 1 / 4.5 : 1.0 / 15;
  }
  return std::max(seconds, 1.8);
}

double spokenSeconds(double speech) { return std::max(1.8, speech + 0.6); }

Beats planBeats(const Motion& motion, const Script& script) {
  // What time is left goes to the opening, the holds and the end.
  const double spare = std::max(0.0, script.seconds - tidy(layOutFilm(motion, script, 0).seconds + 0.2));
  Beats beats = layOutFilm(motion, script, spare / (3.0 + countOf(script.macros)));
  beats.seconds = std::max(script.seconds, beats.seconds);
  beats.dimensions.to = beats.seconds;
  if (script.ending == Ending::Drawing) beats.drawing.to = beats.seconds;
  if (script.ending == Ending::Sheet) beats.frozen.to = beats.dimensions.from = beats.seconds;
  for (Span& label : beats.sheet) label.to = beats.seconds;
  layOutCaptions(beats, script);
  return beats;
}

}  // namespace riglab::teardown
