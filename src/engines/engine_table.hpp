#pragma once

#include <span>

#include "core/engine.hpp"

namespace lifescope {

class EngineFactory;

/// A row of the one table of engines. The options, the panel, reports and `auto` all read it.
struct EngineSpec {
    std::string_view name;
    EngineKind value;
    /// Empty if it is meant for such a world. Otherwise it follows "the cpu engine" in a refusal.
    std::string_view (*whyNot)(const Grid&, const Rule&);
    std::unique_ptr<Engine> (*make)(EngineFactory&, const Grid&, const Rule&);
};

std::span<const EngineSpec> engineTable();
const EngineSpec& specOf(EngineKind kind);

}  // namespace lifescope
