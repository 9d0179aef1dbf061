#include "core/rule.hpp"

#include <fmt/core.h>

namespace lifescope {

std::string Counts::digits() const {
    std::string text;
    for (int count = 0; count <= most; ++count)
        if (has(count)) text += static_cast<char>('0' + count);
    return text;
}

std::string Rule::text() const {
    return fmt::format("B{}/S{}", birth.digits(), survival.digits());
}

}  // namespace lifescope
