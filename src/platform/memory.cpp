#include "platform/memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <fstream>
#include <new>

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

void shareOneHeap() {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}

Pages::Pages(Bytes size) : start_(nullptr, {size}) {
    void* start = mmap(nullptr, size.count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    start_.reset(start);
#ifdef MADV_HUGEPAGE
    // A huge grid would otherwise spend longer on page faults than on its first hundred generations.
    madvise(start, size.count, MADV_HUGEPAGE);
#endif
}

void Pages::Unmap::operator()(void* start) const {
    munmap(start, size.count);
}

}  // namespace lifescope
