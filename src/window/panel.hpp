#pragma once

#include "viewer/settings.hpp"
#include "window/panel_library.hpp"

namespace lifescope {

/// Everything that the keys can do, and more, for the mouse.
class Panel {
public:
    static float width() { return em(20.4F); }

    /// What a drag with the left button does.
    [[nodiscard]] Tool tool() const { return tool_; }
    void show(const WidgetContext& context, Settings& settings, float bottom, Lit recording);

private:
    void showEdit(const WidgetContext& context);
    void showRules(const WidgetContext& context);

    Tool tool_ = Tool::pan;
    LibraryTab library_;
    std::array<char, 64> ruleSearch_{};
};

// The sections that keep no state.
void showTransport(const WidgetContext& context);
void showTime(const WidgetContext& context);
void showPopulation(const WidgetContext& context);
void showWorld(const WidgetContext& context);
void showView(const WidgetContext& context);
void showCensus(const WidgetContext& context);

}  // namespace lifescope
