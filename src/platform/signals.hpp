#pragma once

namespace lifescope {

/// From now on, the first Ctrl+C, hang-up or request to terminate only sets interrupted(), so that the
/// program can save its work. Another, a second or more later, ends it.
void catchInterruptions();

bool interrupted();

/// From now on, a closed pipe or a file past its size limit is an error that can be reported, not the end.
void surviveFailedWrites();

}  // namespace lifescope
