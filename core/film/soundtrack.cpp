#include "film/soundtrack.hpp"

#include <algorithm>
#include <cmath>

namespace riglab::film {
namespace {

constexpr double kSilenceSeconds = 0.55;
constexpr double kBeat = 0.3;
constexpr double kDucked = 0.316;

/// D minor 9, B flat major 7, F major 9 and C add 9: a bass note, and four for the mallets.
constexpr std::array<std::array<int, 5>, 4> kChords{
    {{50, 62, 69, 72, 76}, {46, 62, 65, 69, 74}, {53, 65, 69, 72, 79}, {48, 64, 67, 72, 74}}};
/// Which of the chord's notes falls on each beat of a bar; 0 is a rest.
constexpr std::array<int, 8> kFigure{1, 0, 2, 3, 0, 4, 2, 0};

/// The end of the silence that a time falls in, or else the time itself.
double outsideSilence(double time, const FilmTiming& film) {
  for (const Silence& silence : silencesOf(film))
    if (time >= silence.from && time < silence.to) time = silence.to;
  return time;
}

double panOf(const SoundEvent& event) {
  const Vec3 ahead = event.target - event.eye;
  const Vec3 right(-ahead.z, 0, ahead.x);
  const Vec3 to = event.position - event.eye;
  const double lengths = std::sqrt(glm::dot(right, right) * glm::dot(to, to));
  return lengths > 0 ? std::clamp(4 * glm::dot(right, to) / lengths, -0.85, 0.85) : 0;
}

/// The RMS of the steps that are within 26 dB of the loudest, and that threshold.
std::array<double, 2> soundingLevel(std::span<const double> levels) {
  double threshold = 1e-4;
  for (const double level : levels) threshold = std::max(threshold, level / 20);
  double sum = 0;
  int count = 0;
  for (const double level : levels)
    if (level > threshold) {
      sum += level * level;
      ++count;
    }
  return {count > 0 ? std::sqrt(sum / count) : 0, threshold};
}

struct Score {
  FilmTiming film;
  std::vector<Sound> notes;

  void play(double time, const char* voice, int pitch, double gain, double pan = 0) {
    if (time >= 0 && time < film.seconds && outsideSilence(time, film) == time)
      notes.push_back({.time = time, .voice = voice, .pitch = pitch, .gain = gain, .pan = pan});
  }

  /// The bass note, and the rest rolled from left to right.
  void strike(double time, const std::array<int, 5>& chord, double bass, double gain) {
    play(time, "bass", chord[0], bass);
    for (int i = 1; i < 5; ++i) play(time + 0.04 * (i - 1), "vibraphone", chord[i], gain, 0.2 * i - 0.5);
  }

  void beatOutside(double time, int beat) {
    const auto& chord = kChords[(beat / 8) % 4];
    const int note = kFigure[beat % 8];
    if (beat % 8 == 0) {
      strike(time, chord, 0.8, 0.2);
      play(time, "kick", 0, beat == 0 ? 1 : 0.5);
    }
    if (beat % 4 == 2) play(time, "block", 0, 0.25, 0.3);
    if (note > 0) play(time, "marimba", chord[note], beat % 2 == 0 ? 0.7 : 0.55, 0.15 * note - 0.4);
  }

  void beatInside(double time, int beat) {
    const auto& chord = kChords[(beat / 8) % 4];
    const int place = beat % 8;
    if (place == 0) strike(time, chord, 0.5, 0.36);
    if (place == 3 || place == 5) play(time, "glass", chord[kFigure[place]] + 12, 0.3, place == 3 ? -0.4 : 0.4);
  }
};

}  // namespace

std::array<Silence, 2> silencesOf(const FilmTiming& film) {
  return {{{film.open - kSilenceSeconds, film.open}, {film.close - kSilenceSeconds, film.close}}};
}

std::vector<Sound> planFoley(std::span<const SoundEvent> events, const FilmTiming& film) {
  std::vector<Sound> sounds;
  for (const SoundEvent& event : events) {
    const auto together = std::ranges::count_if(events, [&](const SoundEvent& other) {
      return other.type == event.type && std::abs(other.time - event.time) < 0.12;
    });
    const bool ofPart = event.type == "lift" || event.type == "land";
    const double size = std::clamp(event.size, 0.0, 1.0);
    // A dive's swoosh starts before its camera key. If a silence would cut it short, it waits until the closing.
    const double lead = event.type == "dive" ? 0.6 : 0;
    const double time = outsideSilence(std::max(event.time - lead, 0.0), film);
    if (time >= film.seconds) continue;
    const std::string surface = event.finish == "emitter" ? "plastic" : event.finish;
    sounds.push_back({.time = event.type == "dive" && time + 1 > film.close && time < film.close ? film.close : time,
                      .voice = event.type == "land" ? surface : event.type,
                      .pitch = ofPart ? static_cast<int>(std::floor(9 - 14 * size)) : 0,
                      .gain = (ofPart ? 0.4 + 0.6 * size : 1) / std::sqrt(static_cast<double>(together)),
                      .pan = panOf(event)});
  }
  return sounds;
}

std::vector<Sound> planScore(std::span<const SoundEvent> events, const FilmTiming& film) {
  Score score{.film = film, .notes = {}};
  for (int beat = 0; !film.opensInSilence && 0.1 + beat * kBeat < film.open; ++beat)
    if (const int note = kFigure[beat % 8]) score.play(0.1 + beat * kBeat, "marimba", kChords[0][note], 0.6);

  // A later one would be cut off by the silence.
  const double lastNote = film.close - kSilenceSeconds - 2 * kBeat;
  const auto dive = std::ranges::find(events, "dive", &SoundEvent::type);
  const double inside = dive == events.end() ? film.close : dive->time - 0.6;
  for (int beat = 0; film.open + beat * kBeat < lastNote; ++beat) {
    const double time = film.open + beat * kBeat;
    if (time < inside)
      score.beatOutside(time, beat);
    else
      score.beatInside(time, beat);
  }

  score.play(film.close, "kick", 0, 1);
  score.play(film.close, "bass", kChords[3][0], 0.8);
  for (int i = 0; i < 4; ++i) score.play(film.close + i * kBeat, "marimba", kChords[3][4 - i], 0.6, 0.3 - 0.2 * i);
  const double end = std::max(film.dimensions, film.close + 4 * kBeat);
  score.strike(end, kChords[2], 0.8, 0.42);
  score.play(end + 3 * kBeat, "glass", kChords[2][3] + 12, 0.3);
  return score.notes;
}

Mix planMix(std::span<const double> music, std::span<const double> voice, const FilmTiming& film) {
  const auto [speech, threshold] = soundingLevel(voice);
  Mix mix{.music = {}, .foley = {}, .voice = speech > 0 ? soundingLevel(music)[0] / speech : 0};
  const int steps = static_cast<int>(music.size());
  for (int step = 0; step < steps; ++step) {
    // The music ducks before a word starts, stays down between words, and comes back slowly.
    double depth = 0;
    for (int near = std::max(step - 80, 0); near < std::min(step + 20, static_cast<int>(voice.size())); ++near)
      if (voice[near] > threshold)
        depth = std::max(depth, near > step ? (step + 20 - near) / 15.0 : (near + 80 - step) / 45.0);
    depth = std::min(depth, 1.0);

    const double time = static_cast<double>(step) / kMixStepsPerSecond;
    double gate = std::clamp((film.seconds - time) / 0.6, 0.0, 1.0);
    for (const Silence& silence : silencesOf(film))
      if (time < silence.to - 0.015) gate *= std::clamp((silence.from - time) / 0.25, 0.0, 1.0);
    mix.music.push_back(gate * (1 - depth * (1 - kDucked)));
    mix.foley.push_back(gate * (1 - depth / 2));
  }
  return mix;
}

}  // namespace riglab::film
