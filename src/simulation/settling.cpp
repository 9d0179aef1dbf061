#include "simulation/settling.hpp"

#include <algorithm>

namespace lifescope {

Advance Settling::advance(Engine& engine, const BigInteger& wanted, Seconds budget) {
    if (cycle_) {
        const BigInteger skipped = wanted - wanted % *cycle_;
        engine.skip(skipped);
        const Advance rest = engine.advance(wanted - skipped, budget);
        return {skipped + rest.done, rest.cost, skipped};
    }
    const auto stop = appointment();
    Advance result = engine.advance(
        stop && *stop > engine.generation() ? std::min(wanted, *stop - engine.generation()) : wanted, budget);
    result.stoppedEarly = stop == engine.generation();
    if (engine.grid().finite() && result.done != 0) examine(engine);
    return result;
}

void Settling::examine(Engine& engine) {
    if (!hashing_) {
        // A short run must not pay for even one.
        constexpr double guessedBytesPerSecond = 2e10;
        hashing_.emplace(0.01).charge(
            Seconds{static_cast<double>(engine.memory().count) / guessedBytesPerSecond});
    }
    const auto stop = appointment();
    if (stop ? engine.generation() >= *stop : !asked_ && hashing_->due()) {
        engine.ask(Summary::fingerprint);
        asked_ = true;
    }
    if (!asked_) return;
    // An appointment's outcome says where the next one is, so it cannot wait.
    if (const auto answer = engine.answer(Summary::fingerprint,
                                          stop ? Engine::Patience::unlimited : Engine::Patience::none)) {
        asked_ = false;
        hashing_->charge(answer->cost);
        sample(answer->generation, answer->value.nearest<std::uint64_t>());
    }
}

std::optional<Generations> Settling::period() const {
    if (!cycle_ || *cycle_ > longestPeriod.count) return std::nullopt;
    return Generations{cycle_->nearest<std::uint64_t>()};
}

std::optional<Generation> Settling::appointment() const {
    if (!inquiry_) return std::nullopt;
    return inquiry_->from.generation + inquiry_->divisor;
}

void Settling::sample(const Generation& generation, std::uint64_t fingerprint) {
    if (cycle_ || (!samples_.empty() && generation <= samples_.back().generation)) return;
    if (inquiry_) {
        auto& [from, multiple, divisor] = *inquiry_;
        // A device's answer may have come too late for the appointment that it led to.
        if (generation > *appointment()) from = {generation, fingerprint};
        if (generation < *appointment()) return;
        if (fingerprint == from.fingerprint) cycle_ = divisor;
        if (cycle_ || divisor == multiple) return inquiry_.reset();
        do divisor = divisor < longestPeriod.count ? divisor + 1 : multiple;
        while (multiple % divisor != 0);
        return;
    }

    const auto twin = std::find_if(samples_.rbegin(), samples_.rend(),
                                   [&](const Sample& old) { return old.fingerprint == fingerprint; });
    if (twin != samples_.rend()) inquiry_ = {{generation, fingerprint}, generation - twin->generation, 1};
    // Among so many samples, two must fall on the same phase of any period that is shorter, and are likely to
    // for one as long as its square.
    constexpr std::size_t samplesKept = 1024;
    samples_.push_back({generation, fingerprint});
    if (samples_.size() > samplesKept) samples_.pop_front();
}

}  // namespace lifescope
