#pragma once

#include <functional>

#include "core/pending.hpp"
#include "core/units.hpp"

/// The queue of commands that the calling thread's context has given the device.
namespace lifescope::gl {

/// Whether the device has been reset, which ends the context and every object in it.
bool lost();

/// Throws DeviceLost, or refuses if the driver has reported an error. It does not wait for the device.
void check();

/// Waits until the device is idle, and checks.
void finish();

/// Sends the commands of `work` on their way. The answer is ready once the device has carried them out, and
/// is how long they took it: not the time that they spent waiting, behind other work or for the display.
/// Calls cannot be nested.
Pending<Seconds> timed(const std::function<void()>& work);

/// Counts the times that the program has had to replace its contexts. An object from an earlier count is
/// gone, and its name may now be another's.
int resetCount();
/// Says that this thread's context was lost, and that a new one is about to take its place.
void countReset();

}  // namespace lifescope::gl
