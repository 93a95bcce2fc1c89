// When a film's sounds come, where and how loud. The synthesiser makes the sounds themselves.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "math/affine.hpp"

namespace riglab::film {

struct FilmTiming {
  double seconds = 0;
  double open = 0;
  double close = 0;
  double dimensions = 0;  ///< when the ending's chord is struck
  bool opensInSilence = false;
};

struct SoundEvent {
  double time = 0;
  std::string type;    ///< lift, land, press, release, swing, dive, label or dimension
  std::string finish;  ///< of the part that lands
  double size = 1;     ///< as a share of the product's
  Vec3 position{0};
  Vec3 eye{0};
  Vec3 target{0};
};

struct Sound {
  double time = 0;
  std::string voice;
  int pitch = 0;  ///< a MIDI note in the score; semitones from the voice's own pitch in foley
  double gain = 1;
  double pan = 0;  ///< -1 is left
};

struct Silence {
  double from;
  double to;
};

/// Room tone alone, before the product opens and before it closes.
std::array<Silence, 2> silencesOf(const FilmTiming& film);

/// A sound for each event, panned to where the camera sees it. The parts of a wave share one part's loudness.
std::vector<Sound> planFoley(std::span<const SoundEvent> events, const FilmTiming& film);

/// Dry marimba outside the product, and sustained vibraphone between the first dive and the closing.
std::vector<Sound> planScore(std::span<const SoundEvent> events, const FilmTiming& film);

inline constexpr int kMixStepsPerSecond = 100;

/// Gains for each step of the film.
struct Mix {
  std::vector<double> music;
  std::vector<double> foley;
  double voice = 0;  ///< one gain, which makes speech as loud as the music is when not ducked
};

/// Takes each step's RMS level. Under speech the music is 10 dB down, and both buses are shut in the silences.
Mix planMix(std::span<const double> music, std::span<const double> voice, const FilmTiming& film);

}  // namespace riglab::film
