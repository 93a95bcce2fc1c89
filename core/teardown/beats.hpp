// When each thing in a film happens.
#pragma once

#include "teardown/motion.hpp"

namespace riglab::teardown {

/// How long a text must stay up: 1.5 s, and a second for every 15 letters or 4.5 CJK characters. The text is UTF-8.
double readingSeconds(std::string_view text);

/// How long a caption must stay up if it takes `speech` seconds to say.
double spokenSeconds(double speech);

struct Span {
  double from = 0;
  double to = 0;

  bool empty() const { return to <= from; }
};

enum class Opening : std::uint8_t { Turn, Motion, Assemble };
enum class Ending : std::uint8_t { Dimensions, Drawing, Sheet };

struct Script {
  double seconds = 20;           ///< the film runs longer if its texts need it
  std::vector<double> overview;  ///< reading times
  std::vector<double> macros;
  std::array<double, 4> captions{};  ///< over the closed product, the open one, the dive and the end; 0 for none
  bool spoken = false;               ///< then each beat waits for its caption
  Opening opening = Opening::Turn;
  Ending ending = Ending::Dimensions;
  bool graze = false;
  bool rise = false;
  double card = 0;    ///< its reading time; 0 for none
  double motion = 0;  ///< how long the real motion takes; 0 for none
  std::vector<double> sheet = {};
};

/// A span is empty for what the film does not have.
struct Beats {
  double seconds = 0;
  Cues cues;
  Span card;
  Span gather;  ///< from the lone part's last moment alone until the product is whole
  Span graze;
  Span motion;
  bool motionInMacro = false;
  Span held;  ///< open, and seen whole
  std::vector<Span> overview;
  Span rise;
  std::vector<Span> macros;
  double closed = 0;
  Span drawing;
  Span dimensions;
  Span frozen;  ///< open again, for the sheet
  std::vector<Span> sheet;
  std::array<Span, 4> captions{};  ///< empty for one that finds no room
};

inline constexpr double kLeaveSeconds = 1;
inline constexpr double kLabelLead = 0.3;  ///< a macro's label opens before the camera settles

Beats planBeats(const Motion& motion, const Script& script);

}  // namespace riglab::teardown
