#pragma once

#include "viewer/profile.hpp"
#include "window/widgets.hpp"

namespace lifescope {

/// Everything that the keys can do, and more, for the mouse.
class Panel {
public:
    static float width() { return em(18.4F); }

    /// What a drag with the left button does.
    [[nodiscard]] Tool tool() const { return tool_; }
    void show(const Desk& desk, Settings& settings, float bottom, Lit recording);

private:
    void showEdit(const Desk& desk);
    void showLibrary(const Desk& desk);

    Tool tool_ = Tool::pan;
    std::array<char, 64> search_{};
};

// The sections that keep no state.
void showTransport(const Desk& desk);
void showTime(const Desk& desk);
void showPopulation(const Desk& desk);
void showWorld(const Desk& desk);

}  // namespace lifescope
