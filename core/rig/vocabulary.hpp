// The contract's fixed words and riglab's limits. js/generated/vocabulary.js is written from these.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace riglab {

inline constexpr std::array<std::string_view, 9> kTargets = {"position.x", "position.y", "position.z",
                                                             "rotation.x", "rotation.y", "rotation.z",
                                                             "scale.x",    "scale.y",    "scale.z"};

/// Where each triple starts in kTargets. Visibility follows them as a tenth channel, valued 0 or 1.
inline constexpr int kPosition = 0;
inline constexpr int kRotation = 3;
inline constexpr int kScale = 6;
inline constexpr int kVisibility = 9;
inline constexpr int kChannelsPerPart = 10;

// NOLINTNEXTLINE(performance-enum-size): see Segment
enum class Ease : std::int32_t { Linear, In, Out, InOut, Gravity };
inline constexpr std::array<std::string_view, 5> kEases = {"linear", "easeIn", "easeOut", "easeInOut", "gravity"};
inline constexpr std::string_view kDefaultEase = "easeInOut";

inline constexpr std::array<std::string_view, 6> kSoundIds = {"heavy", "piece", "small", "servo", "stow", "lock"};
inline constexpr std::array<std::string_view, 2> kRequiredClips = {"deploy", "retract"};

inline constexpr std::array<std::string_view, 17> kMethods = {
    "duration",        "play",         "stop",     "playing",    "clip",           "time",
    "update",          "setTime",      "setSpeed", "setExplode", "setPartEnabled", "partEnabled",
    "setSoundEnabled", "soundEnabled", "setMuted", "partOf",     "dispose"};
inline constexpr int kApiVersion = 1;

inline constexpr int kMaxParts = 20'000;
inline constexpr int kMaxSequences = 200'000;
inline constexpr int kMaxClips = 256;
inline constexpr int kMaxNodes = 500'000;
inline constexpr int kMaxDepth = 1'000;
inline constexpr int kMaxVertices = 10'000'000;
/// Nanosecond ticks stay whole numbers in a double far beyond this.
inline constexpr double kMaxSeconds = 1e6;

/// A sequence may start at the limit and last as long again.
inline bool isDuration(double seconds) { return seconds >= 0 && seconds <= 2 * kMaxSeconds; }

/// The position of `word`, or -1.
inline int indexIn(std::span<const std::string_view> words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  return found == words.end() ? -1 : static_cast<int>(found - words.begin());
}

}  // namespace riglab
