// Plane geometry in KiCad's frame: millimetres, x to the right, y down.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "math/trig.hpp"

namespace riglab::board {

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point midway(Point a, Point b) { return (a + b) * 0.5; }

using Path = std::vector<Point>;

struct Bounds {
  Point min{1e30, 1e30};
  Point max{-1e30, -1e30};

  void add(Point p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y)};
  }
  void add(const Path& path) {
    for (const Point p : path) add(p);
  }
  bool empty() const { return min.x > max.x; }
  Point size() const { return empty() ? Point{} : max - min; }
  Point centre() const { return midway(min, max); }
  double area() const { return size().x * size().y; }
  Bounds grown(double by) const { return {min - Point{by, by}, max + Point{by, by}}; }
  bool holds(Point p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
  bool meets(const Bounds& b) const {
    return b.max.x >= min.x && b.min.x <= max.x && b.max.y >= min.y && b.min.y <= max.y;
  }
};

Bounds boundsOf(const Path& path);

/// A turn, anticlockwise as seen from the front, and then a shift.
class Placement {
 public:
  Placement() = default;
  Placement(Point origin, double degrees);
  Point operator()(Point p) const {
    return origin_ + Point{p.x * turn_.cos + p.y * turn_.sin, p.y * turn_.cos - p.x * turn_.sin};
  }
  Path operator()(Path path) const;

 private:
  Point origin_;
  SinCos turn_{.sin = 0, .cos = 1};
};

// Curves become chords that stray from them by at most 0.003 mm. Closed paths do not repeat their first point.
Path arcThrough(Point start, Point middle, Point end);
/// KiCad 5's notation: positive degrees run clockwise as seen from the front.
Path arcAbout(Point centre, Point start, double degrees);
Path bezier(Point a, Point b, Point c, Point d);
Path circle(Point centre, double radius);
/// About the origin. The largest radius gives a slot or a circle.
Path roundedRectangle(Point size, double radius);

double signedArea(const Path& loop);
bool encloses(const Path& loop, Point p);
Point nearestOnSegment(Point a, Point b, Point p);
/// Without points that repeat the one before; their edges would have no normal.
Path withoutRepeats(const Path& loop);

}  // namespace riglab::board
