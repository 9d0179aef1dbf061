#pragma once

#include <deque>

#include "simulation/timeline.hpp"

namespace lifescope {

/// The moments that undoing and redoing lead to.
class UndoList {
public:
    [[nodiscard]] std::size_t undoSteps() const { return undo_.size(); }
    [[nodiscard]] std::size_t redoSteps() const { return redo_.size(); }
    /// Null if there is none.
    [[nodiscard]] const Moment* undoGoal() const { return undo_.empty() ? nullptr : &undo_.back(); }
    [[nodiscard]] const Moment* redoGoal() const { return redo_.empty() ? nullptr : &redo_.back(); }

    void remember(Moment before) {
        undo_.push_back(std::move(before));
        redo_.clear();
    }
    void undone(Moment left) {
        undo_.pop_back();
        redo_.push_back(std::move(left));
    }
    void redone(Moment left) {
        redo_.pop_back();
        undo_.push_back(std::move(left));
    }
    /// Returns false if only the latest step is left, which is always kept.
    bool forgetOldest() {
        if (undo_.size() <= 1) return false;
        undo_.pop_front();
        return true;
    }

private:
    std::deque<Moment> undo_;
    std::vector<Moment> redo_;
};

}  // namespace lifescope
