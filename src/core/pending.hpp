#pragma once

#include <functional>
#include <utility>

namespace lifescope {

/// An answer that a device has been asked for, and may not have yet. Dropping it waits for nothing.
template <class Value>
struct Pending {
    std::function<bool()> ready;
    /// Waits, if it is not ready.
    std::function<Value()> await;

    static Pending of(Value value) {
        return {[] { return true; }, [value = std::move(value)] { return value; }};
    }
};

}  // namespace lifescope
