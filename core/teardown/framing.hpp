// The view of the open product: from where it looks largest, and what can be seen from there.
#pragma once

#include "teardown/camera.hpp"

namespace riglab::teardown {

inline constexpr double kFieldOfView = 30;
inline constexpr double kHalfHeight = 0.2679491924311227;  ///< the tangent of half of kFieldOfView

/// The two ends of the slow orbit during which the labels are up. Their times are not set.
struct HeldView {
  Key from;
  Key to;
  double width = 0;  ///< the least share of a 16:9 frame that the product spans
  double height = 0;
};

/// `offsets` are those of the open product. The view leaves room for the labels and the captions.
HeldView heldView(std::span<const Part> parts, std::span<const Vec3> offsets);

/// Whether an eighth of a part's surface, or a quarter of a soldered one's, is in sight at both ends of the orbit.
bool canBeSeen(std::span<const Part> parts, std::span<const Vec3> offsets, int part, const HeldView& view);

/// About what share of the frame the open product covers.
double coverOf(std::span<const Part> parts, std::span<const Vec3> offsets);

/// A readable gap, narrowed if the open product would otherwise be a thin column.
double chooseGap(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Exit> exits);

/// Nests the layers if that makes the open product much lower, as it does when parts lie aslant or off to one side.
void nestIfTall(std::span<const Part> parts, std::span<Layer> layers, std::span<const Exit> exits);

/// Whether the open product would be narrow, even nested and at the least gap.
bool opensAsColumn(std::span<const Part> parts, std::vector<Layer> layers);

/// Exits that lean a product which is a thin column at any gap: its layers step sideways once they are apart.
std::vector<Exit> leanIfThin(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Exit> exits);

}  // namespace riglab::teardown
