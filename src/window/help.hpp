#pragma once

namespace lifescope {

/// The table of controls, in a window over the cells.
void showHelp(bool& shown);

}  // namespace lifescope
