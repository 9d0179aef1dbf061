#pragma once

#include <memory>

#include "core/big_geometry.hpp"
#include "core/density.hpp"
#include "core/pending.hpp"
#include "core/units.hpp"

namespace lifescope {

/// The squares whose densities one picture needs.
struct ViewRequest {
    Size size;
    /// The square from which the patches count theirs. It is (0, 0) on a finite grid.
    BigPoint origin;
    std::vector<DensityPatch> patches;

    bool operator==(const ViewRequest&) const = default;
};

/// Where an image is wanted. One that is made on a graphics device need never leave it.
enum class Delivery { whereMade, inMemory };

/// Densities on a graphics device. Only the painter knows how to read them.
class DeviceImage {
public:
    DeviceImage() = default;
    DeviceImage(const DeviceImage&) = delete;
    DeviceImage& operator=(const DeviceImage&) = delete;
    virtual ~DeviceImage() = default;
};

/// The answer to a ViewRequest, in one of two places. It may hold GL objects, and so ends on the main thread.
struct ViewImage {
    DensityImage inMemory;
    std::shared_ptr<const DeviceImage> onDevice;
    Pending<Seconds> cost;
};

}  // namespace lifescope
