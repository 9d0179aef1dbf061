#pragma once

namespace lifescope {

/// From now on, the first Ctrl+C, hang-up or request to terminate only sets interrupted(), so that the
/// program can save its work. A second one ends it.
void catchInterruptions();

bool interrupted();

}  // namespace lifescope
