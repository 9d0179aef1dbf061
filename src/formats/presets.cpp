#include "formats/presets.hpp"

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "formats/rule_text.hpp"

namespace lifescope {
namespace {

/// So that "Day & Night", "DayAndNight" and "day-night" are one name.
std::string keyOf(std::string_view name) {
    std::string key = folded(name);
    std::erase_if(key, [](char letter) { return !isDigit(letter) && (letter < 'a' || letter > 'z'); });
    if (const auto place = key.find("and"); place != std::string::npos) key.erase(place, 3);
    return key;
}

const Preset* presetWhere(auto condition) {
    const auto found = std::ranges::find_if(presets(), condition);
    return found != presets().end() ? &*found : nullptr;
}

constexpr auto otherNames = std::to_array<Named<std::string_view>>({{"conway", "life"},
                                                                    {"conwayslife", "life"},
                                                                    {"conwaysgameoflife", "life"},
                                                                    {"gameoflife", "life"},
                                                                    {"move", "morley"},
                                                                    {"persianrug", "serviettes"},
                                                                    {"majority", "vote"}});

}  // namespace

Rule Preset::rule() const {
    return parseRule(text).rule;
}

std::span<const Preset> presets() {
    static const auto all = [] {
        std::vector<Preset> rows;
        for (std::string_view rest = embedded::rules().front().content; !rest.empty();) {
            const auto field = [&] { return takeUntil(rest, "\t\n"); };
            rows.push_back({field(), field(), field(), valueIn(soupKindNames, field()).value(),
                            parseNumber<double>(field()).value(), field()});
        }
        return rows;
    }();
    return all;
}

const Preset* presetNamed(std::string_view name) {
    const std::string typed = keyOf(name);
    const std::string_view key = valueIn(otherNames, typed).value_or(typed);
    return presetWhere([&](const Preset& preset) { return keyOf(preset.name) == key; });
}

const Preset* presetFor(const Rule& rule) {
    return presetWhere([text = rule.text()](const Preset& preset) { return preset.text == text; });
}

}  // namespace lifescope
