#pragma once

#include "simulation/timeline.hpp"

namespace lifescope {

/// Copies of past generations. They only save replaying, so any of them can be dropped.
class Checkpoints {
public:
    struct Checkpoint {
        /// The latest link whose edit is in the cells.
        std::weak_ptr<const Change> change;
        Generation generation;
        Cells cells;
        /// The link's world, to compare and never to follow; and the generations since it began.
        const World* origin = nullptr;
        double age = 0;
    };

    [[nodiscard]] std::size_t size() const { return all_.size(); }
    [[nodiscard]] Bytes memory() const;
    /// Null if the link has none up to that generation.
    [[nodiscard]] const Checkpoint* latest(const Change::Link& change, const Generation& limit) const;

    void add(const Change::Link& change, const Generation& generation, Cells cells);
    /// Drops the one that would be missed least, by someone who is in this world.
    void dropOne(const World& present);
    void dropAllOf(const World& origin);

private:
    [[nodiscard]] double worthOf(const Checkpoint& checkpoint, const World& present) const;

    /// The oldest first.
    std::vector<Checkpoint> all_;
};

}  // namespace lifescope
