#pragma once

#include "viewer/framing.hpp"
#include "viewer/pending_commands.hpp"

namespace lifescope {

/// What has been found out about the objects in this world, and the way to each of them.
class Findings {
public:
    Findings(PendingCommands& commands, Notices& notices, const Camera& camera, Framing& framing)
        : commands_(commands), notices_(notices), camera_(camera), framing_(framing) {}

    /// The selection; or with none, the object that is nearest to the cell.
    void identify(const std::optional<BigRect>& selection, const BigPoint& cell);
    [[nodiscard]] const std::optional<Identity>& identity() const { return identity_; }

    /// Of the selection, or else of the world.
    void takeCensus(const std::optional<BigRect>& selection);
    /// Null if there is none.
    [[nodiscard]] const CensusReport* report() const { return report_.get(); }

    struct Visit {
        std::size_t species = 0;
        std::size_t sighting = 0;
    };
    /// Flies to the next of a species. For a ship, that is where it should be by now.
    void visitNext(std::size_t species, const Generation& now);
    [[nodiscard]] const std::optional<Visit>& visit() const { return visit_; }

    /// Around what was last identified or visited.
    [[nodiscard]] std::optional<BigRect> highlight(const Generation& now) const;
    void dropHighlight() { spotted_.reset(); }
    /// For a new world.
    void forget();

private:
    struct Spotted {
        BigRect box;
        Generation generation;
        Recurrence recurrence;
    };

    PendingCommands& commands_;
    Notices& notices_;
    const Camera& camera_;
    Framing& framing_;
    std::optional<Identity> identity_;
    std::shared_ptr<const CensusReport> report_;
    std::optional<Visit> visit_;
    std::optional<Spotted> spotted_;
};

}  // namespace lifescope
