#include "shaders_cpu/displacement_limits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/mesh/facet.hpp"

namespace retrobump::shaders {
namespace {

/// A joint may move by this share of the radius on which the surface turns there...
constexpr float kShareOfRadius = 0.5F;
/// ...and its limit may exceed a neighbour's by this share of the distance between them.
constexpr float kSlopeOfFade = 0.5F;

/// Calls `take(from, to)` for the three edges of each triangle.
void for_each_edge(const FineScene& fine, const auto& take) {
  for (const auto& [corners] : fine.joined) {
    take(corners[0], corners[1]);
    take(corners[1], corners[2]);
    take(corners[2], corners[0]);
  }
}

float square_of(glm::vec3 vector) { return glm::dot(vector, vector); }

/// The farthest that each joint can move, judged from its own edges alone.
std::vector<float> local_limits(const FineScene& fine, std::span<const Lift> lifts) {
  // The shortest way, squared, in which the direction or the height changes by its whole size.
  std::vector<float> limits(lifts.size(), std::numeric_limits<float>::max());
  // Inside a surface, a joint's edges lead to the same joints that they come from.
  std::vector<std::uint32_t> imbalance(lifts.size());
  for_each_edge(fine, [&](std::uint32_t from, std::uint32_t to) {
    imbalance[from] += to;
    imbalance[to] -= from;
    const Lift& lift = lifts[from];
    if (from == to || lift.reach == 0) return;
    const float step = lift.step / lift.reach;
    const float change = square_of(lifts[to].direction - lift.direction) + step * step;
    if (change > 0)
      limits[from] =
          std::min(limits[from], square_of(fine.joints[to] - fine.joints[from]) / change);
  });
  // An open edge may lie against another piece, which would not move with it.
  for (std::size_t joint = 0; joint < limits.size(); ++joint) {
    limits[joint] =
        !fine.is_one_piece && imbalance[joint] != 0 ? 0 : kShareOfRadius * std::sqrt(limits[joint]);
  }
  return limits;
}

/// The joints that an edge leads to from each joint.
class Neighbours {
 public:
  explicit Neighbours(const FineScene& fine) : starts_(fine.joints.size() + 1) {
    for_each_edge(fine, [&](std::uint32_t from, std::uint32_t /*to*/) { ++starts_[from]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    joints_.resize(starts_.back());
    for_each_edge(fine,
                  [&](std::uint32_t from, std::uint32_t to) { joints_[--starts_[from]] = to; });
  }

  [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t joint) const {
    return {joints_.data() + starts_[joint], joints_.data() + starts_[joint + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_, joints_;
};

/// Lowers the limits around each tight one, so that none changes abruptly. This is a search for
/// shortest paths, which takes the tightest first from buckets: a heap would cost twice as much.
void spread(const FineScene& fine, std::span<const Lift> lifts, std::vector<float>& limits) {
  constexpr int kBuckets = 256;
  struct Lowered {
    std::uint32_t joint;
    float limit;
  };
  std::vector<std::vector<Lowered>> buckets(kBuckets + 1);
  float farthest = 0;
  for (const Lift& lift : lifts) farthest = std::max(farthest, lift.reach);
  const auto lower = [&](std::uint32_t joint, float limit) {
    if (!(limit < lifts[joint].reach)) return;
    limits[joint] = limit;
    buckets[static_cast<std::size_t>(limit / farthest * kBuckets)].push_back({joint, limit});
  };
  for (std::uint32_t joint = 0; joint < limits.size(); ++joint) lower(joint, limits[joint]);
  if (std::ranges::all_of(buckets, std::ranges::empty)) return;

  const Neighbours neighbours(fine);
  for (const std::vector<Lowered>& bucket : buckets) {
    for (std::size_t next = 0; next < bucket.size();) {  // it grows meanwhile
      const auto [from, limit] = bucket[next++];
      if (limit > limits[from]) continue;
      for (const std::uint32_t to : neighbours.of(from)) {
        const float allowed =
            limit + kSlopeOfFade * glm::distance(fine.joints[from], fine.joints[to]);
        if (allowed < limits[to]) lower(to, allowed);
      }
    }
  }
}

/// Whether the way from `start` to `start + way` passes through a face (Moller and Trumbore).
bool crosses(glm::vec3 start, glm::vec3 way, const Facet& face) {
  const glm::vec3 first = face[1] - face[0];
  const glm::vec3 second = face[2] - face[0];
  const glm::vec3 across = glm::cross(way, second);
  const float scale = 1 / glm::dot(first, across);
  const float u = glm::dot(start - face[0], across) * scale;
  if (!(u >= 0 && u <= 1)) return false;
  const glm::vec3 turned = glm::cross(start - face[0], first);
  const float v = glm::dot(way, turned) * scale;
  const float along = glm::dot(second, turned) * scale;
  return v >= 0 && u + v <= 1 && along >= 0 && along <= 1;
}

}  // namespace

std::vector<float> safe_shares(const FineScene& fine, std::span<const Lift> lifts) {
  std::vector<float> limits = local_limits(fine, lifts);
  spread(fine, lifts, limits);
  std::ranges::transform(limits, lifts, limits.begin(), [](float limit, const Lift& lift) {
    return limit < lift.reach ? limit / lift.reach : 1;
  });
  return limits;
}

bool has_thin_walls(const Scene& scene, float depth) {
  constexpr std::size_t kMostTests = 500'000;
  std::vector<Facet> faces;
  faces.reserve(scene.triangle_count());
  for (const Object& object : scene.objects) {
    for (const Triangle& triangle : object.mesh.triangles)
      faces.push_back(facet_of(object.mesh, triangle));
  }
  const std::size_t count = faces.size();
  const std::size_t samples = std::min(count, std::clamp<std::size_t>(kMostTests / count, 8, 32));
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Facet& own = faces[scattered_face(sample, count)];
    const glm::vec3 inward = unit_or(-area_of(own), {});
    const glm::vec3 middle = (own[0] + own[1] + own[2]) / 3.0F;
    const auto is_crossed = [&](const Facet& face) {
      return &face != &own && crosses(middle, inward * depth, face);
    };
    if (std::ranges::any_of(faces, is_crossed)) return true;
  }
  return false;
}

}  // namespace retrobump::shaders
