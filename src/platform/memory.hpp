#pragma once

#include <cstddef>
#include <memory>

#include "core/units.hpp"

namespace lifescope {

/// The machine's memory, or the cap on this process or its container where that is lower.
Bytes machineMemory();

/// What one engine may take: three quarters of the machine's memory.
Bytes usableMemory();

/// Lets each thread reuse what any other has freed. Cells are often read on one thread and written on
/// another, and would otherwise take their memory twice. Call it before there is a second thread.
void shareOneHeap();

/// Zeroed memory straight from the system, which costs nothing until it is touched.
class Pages {
public:
    explicit Pages(Bytes size);

    [[nodiscard]] void* data() const { return start_.get(); }

private:
    struct Unmap {
        Bytes size;
        void operator()(void* start) const;
    };

    std::unique_ptr<void, Unmap> start_;
};

}  // namespace lifescope
