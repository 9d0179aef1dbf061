#include "core/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "core/grid.hpp"
#include "core/refusal.hpp"

namespace lifescope {

Bytes machineMemory() {
    auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit cap{}; getrlimit(resource, &cap) == 0)
            bytes = std::min<std::uint64_t>(bytes, cap.rlim_cur);
    if (std::uint64_t cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap)
        bytes = std::min(bytes, cap);
    return {bytes};
}

Bytes usableMemory() {
    return {machineMemory().count / 4 * 3};
}

void requireRoom(Size size, std::string_view engine, std::string_view limit,
                 const std::function<bool(Size)>& fits) {
    if (fits(size)) return;
    Coordinate side = 0;
    for (Coordinate step = Grid::longestSide; step != 0; step /= 2)
        if (fits({side + step, side + step})) side += step;
    throw Refusal(
        "a {}x{} grid is too large for {} here (limited by {}); the largest square that fits is {}x{}",
        size.width, size.height, engine, limit, side, side);
}

}  // namespace lifescope
