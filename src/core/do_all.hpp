#pragma once

#include <exception>
#include <functional>
#include <initializer_list>

namespace lifescope {

/// Does each in turn, whether or not an earlier one failed, and then passes on the first failure.
inline void doAll(std::initializer_list<std::function<void()>> steps) {
    std::exception_ptr failure;
    for (const auto& step : steps) {
        try {
            step();
        } catch (...) {
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace lifescope
