#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace lifescope {

/// A row of a table that gives values the names that users type and read.
template <class Value>
struct Named {
    std::string_view name;
    Value value;
};

// These take any table whose rows have a name and a value.

/// The first name of the value, or nothing.
constexpr std::string_view nameIn(const auto& table, const auto& value) {
    const auto row = std::ranges::find_if(table, [&](const auto& each) { return each.value == value; });
    return row == table.end() ? std::string_view{} : row->name;
}

constexpr auto valueIn(const auto& table, std::string_view name) {
    const auto row = std::ranges::find_if(table, [&](const auto& each) { return each.name == name; });
    return row == table.end() ? std::nullopt : std::optional{row->value};
}

}  // namespace lifescope
