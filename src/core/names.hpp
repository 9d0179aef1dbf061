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

/// The first name of the value, or nothing.
template <class Value, std::size_t Count>
constexpr std::string_view nameIn(const std::array<Named<Value>, Count>& table, const Value& value) {
    const auto row = std::ranges::find(table, value, &Named<Value>::value);
    return row == table.end() ? std::string_view{} : row->name;
}

template <class Value, std::size_t Count>
constexpr std::optional<Value> valueIn(const std::array<Named<Value>, Count>& table, std::string_view name) {
    const auto row = std::ranges::find(table, name, &Named<Value>::name);
    return row == table.end() ? std::nullopt : std::optional{row->value};
}

}  // namespace lifescope
