#pragma once

#include "window/widgets.hpp"

namespace lifescope {

float statusLineHeight();

class StatusLine {
public:
    void show(const WidgetContext& context, Lit panel, Lit recording);

private:
    /// Of each item, in lines of text. One grows if it must, and shrinks only for another world.
    std::vector<float> widths_;
    std::optional<Grid> grid_;
};

}  // namespace lifescope
