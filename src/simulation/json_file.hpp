#pragma once

#include <nlohmann/json.hpp>

#include <fstream>

#include "platform/atomic_file.hpp"

namespace lifescope {

/// Nothing that Lifescope writes nests deeply, so the rest is left out.
inline nlohmann::json readJsonFile(const std::filesystem::path& path) {
    return nlohmann::json::parse(std::ifstream(path), [](int depth, nlohmann::json::parse_event_t,
                                                         nlohmann::json&) { return depth < 8; });
}

inline void writeJsonFile(const std::filesystem::path& path, const nlohmann::json& json) {
    writeTextFile(path, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace lifescope
