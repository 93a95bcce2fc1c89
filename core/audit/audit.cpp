#include "audit/audit.hpp"

#include <iterator>

#include "audit/checks.hpp"
#include "audit/phrases.hpp"
#include "audit/subject.hpp"
#include "math/order.hpp"
#include "rig/validate.hpp"
#include "style/style.hpp"

namespace riglab {
namespace {

Finding contractFinding(const Problem& problem) {
  Finding finding{.audit = "contract", .code = problem.code, .clip = problem.clip, .sequence = problem.sequence};
  if (!problem.part.empty()) finding.parts = {problem.part};
  finding.message = problem.message;
  return finding;
}

/// Such a mesh has no box, so it would otherwise pass every audit unseen.
void addNonFiniteMeshes(const Layout& layout, std::vector<Finding>& findings) {
  const Scene& scene = layout.scene();
  std::vector<bool> broken(scene.nodes.size());
  for (int node = 0; node < countOf(scene.nodes); ++node) {
    broken[node] = !isFinite(scene.nodes[node].local) || (node > 0 && broken[scene.nodes[node].parent]);
  }
  int reported = -1;
  for (int i = 0; i < countOf(scene.meshes); ++i) {
    const Mesh& mesh = scene.meshes[i];
    const Node& node = scene.nodes[mesh.node];
    const int object = node.instance ? node.parent : mesh.node;
    const bool badVertices =
        !scene.geometries[mesh.geometry].positions.empty() && layout.geometryBox(mesh.geometry).empty();
    if (layout.ownerOf(mesh.node) < 0 || object == reported || !(badVertices || broken[mesh.node])) continue;
    reported = object;
    const MeshRef ref = meshRef(layout, i, {});
    findings.push_back(
        {.audit = "contract",
         .code = "NOT_FINITE",
         .parts = {ref.part},
         .message = meshPhrase(ref) + (badVertices ? " has vertices that are not finite numbers"
                                                   : " has a position, rotation or scale that is not finite"),
         .meshes = {ref}});
  }
}

}  // namespace

Report audit(const Snapshot& snapshot, AuditOptions options) {
  Report report{.name = snapshot.description.name, .audited = canPose(snapshot), .findings = {}};
  for (const Problem& problem : contractProblems(snapshot.description, snapshot.members)) {
    report.findings.push_back(contractFinding(problem));
  }
  if (!report.audited) return report;

  const Subject subject(snapshot);
  addNonFiniteMeshes(subject.layout(), report.findings);
  for (const auto check : {auditProvenance, auditOverlap, auditExposure, auditAttachment}) {
    for (const ClipView& view : subject.clips()) {
      std::vector<Finding> found = check(view);
      std::ranges::stable_sort(found, {}, &Finding::time);
      std::ranges::move(found, std::back_inserter(report.findings));
    }
  }
  if (options.style) std::ranges::move(checkStyle(subject, snapshot), std::back_inserter(report.findings));
  return report;
}

}  // namespace riglab
