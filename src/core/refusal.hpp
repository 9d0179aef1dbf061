#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace lifescope {

/// Something asked for cannot be done. The message is written for the user and names the cause.
class Refusal : public std::runtime_error {
public:
    template <class... Arguments>
    explicit Refusal(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

/// The graphics device was reset, and all that it held is gone.
class DeviceLost : public Refusal {
public:
    DeviceLost() : Refusal("the graphics device was reset") {}
};

}  // namespace lifescope
