#include "engines/cpu/bit_grid.hpp"

#include <sys/mman.h>

#include <new>

namespace lifescope {

BitGrid::BitGrid(Size size) : layout_(size.width), height_(size.height), words_(nullptr, {bytesFor(size)}) {
    const std::size_t bytes = bytesFor(size).count;
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    words_.reset(static_cast<std::uint64_t*>(memory));
#ifdef MADV_HUGEPAGE
    // A huge grid would otherwise spend longer on page faults than on its first hundred generations.
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

void BitGrid::Unmap::operator()(std::uint64_t* words) const {
    munmap(words, size.count);
}

}  // namespace lifescope
