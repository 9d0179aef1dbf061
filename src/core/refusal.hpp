#pragma once

#include <fmt/core.h>

#include <optional>
#include <stdexcept>
#include <string>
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

/// Long work was stopped by whoever asked for it.
class Cancelled : public Refusal {
public:
    Cancelled() : Refusal("cancelled") {}
};

/// Runs `work`. If it fails, returns what to tell the user.
std::optional<std::string> failureOf(const auto& work) {
    try {
        work();
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::runtime_error& failure) {
        return failure.what();
    }
}

}  // namespace lifescope
