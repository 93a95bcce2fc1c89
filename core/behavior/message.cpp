#include "behavior/message.hpp"

#include <algorithm>
#include <cmath>

#include "text/format.hpp"

namespace riglab::behavior {
namespace {

/// Keeps the first problem.
struct Check {
  std::string problem;

  void id(std::string_view name, std::string_view text) {
    if (problem.empty()) problem = idProblem(name, text);
  }
  void range(std::string_view name, double value, double most, bool whole = false) {
    if (!problem.empty() || (value >= 0 && value <= most && (!whole || value == std::floor(value)))) return;
    const std::string bounds = most == kMaxClockMs ? "milliseconds" : fill("0 to {}", {decimal(most)});
    problem = fill("{} must be a {}number ({})", {name, whole ? "whole " : "", bounds});
  }
  void that(bool holds, std::string_view otherwise) {
    if (problem.empty() && !holds) problem = otherwise;
  }
};

}  // namespace

std::string idProblem(std::string_view name, std::string_view id) {
  const bool printable = std::ranges::none_of(id, [](unsigned char letter) { return letter < ' '; });
  if (!id.empty() && id.size() <= kMaxIdBytes && printable) return {};
  return fill("{} must be a string of 1 to {} bytes with no control characters", {name, decimal(kMaxIdBytes)});
}

std::string formProblem(const Message& message) {
  Check check;
  check.id("peer", message.peer);
  if (message.kind == Kind::Pong || !message.to.empty()) check.id("to", message.to);
  check.range("sent", message.sent, kMaxClockMs);
  check.range("time", message.time, kMaxClockMs);
  check.range("digest", message.digest, 0xffffffff, true);
  check.range("serial", message.serial, kMaxCount, true);
  if (!message.listIsArray || message.entries.size() + message.items.size() > kMaxListed)
    check.that(false, fill("its list must be an array of at most {}", {decimal(kMaxListed)}));
  for (const std::string& uuid : message.items) check.id("uuid", uuid);
  for (const auto& [uuid, stamp, onIsBoolean] : message.entries) {
    check.id("uuid", uuid);
    check.that(onIsBoolean, "on must be true or false");
    check.range("at", stamp.at, kMaxClockMs);
    check.range("from", stamp.from, 2);
    check.range("n", stamp.n, kMaxCount, true);
    check.id("peer", stamp.peer);
  }
  return check.problem;
}

}  // namespace riglab::behavior
