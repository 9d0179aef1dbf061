#include "engines/hashlife/futures.hpp"

#include "core/tree_algebra.hpp"

namespace lifescope {
namespace {

/// The most squares of a list that go through the stages together.
constexpr std::size_t mostInHand = 256;

/// Gives a scratch list so many places, without the cost of clearing them.
template <class Value>
std::span<Value> firstOf(std::vector<Value>& scratch, std::size_t count) {
    if (scratch.size() < count) scratch.resize(count);
    return {scratch.data(), count};
}

}  // namespace

std::uint32_t Futures::stampAt(int level) const {
    return 2 * std::min(leap_.exponent, level - 2) + static_cast<int>(leap_.from) + 1;
}

void Futures::begin(std::span<const Node> squares, int level, Leap leap) {
    abandon();
    leap_ = leap;
    topLevel_ = level;
    tasks_.resize(std::max<std::size_t>(tasks_.size(), level - Forest::leafLevel));
    require(squares);
}

void Futures::require(std::span<const Node> squares) {
    known_.growTo(forest_.branchCount());
    const std::uint32_t stamp = stampAt(topLevel_ - depth_);
    known_[0].stamp = stamp;
    // Which are known cannot be predicted, so they are left out without a branch.
    const std::span<Node> unknown = firstOf(joined_, squares.size());
    std::size_t count = 0;
    Task& task = tasks_[depth_];
    task.squares.reserve(squares.size());
    for (const Node square : squares) {
        unknown[count] = square;
        count += std::exchange(known_[Forest::indexOf(square)].stamp, stamp) != stamp ? 1 : 0;
    }
    if (count == 0) return;
    task.squares.assign(unknown.begin(), unknown.begin() + static_cast<std::ptrdiff_t>(count));
    task.first = task.end = 0;
    task.stage = Stage::fresh;
    ++depth_;
}

void Futures::abandon() {
    for (; depth_ > 0; --depth_) {
        const Task& task = tasks_[depth_ - 1];
        for (const Node square : std::span(task.squares).subspan(task.first))
            known_[Forest::indexOf(square)] = {};
    }
}

void Futures::work() {
    for (std::size_t effort = 0; busy() && effort < 4 * mostInHand;) {
        Task& task = tasks_[depth_ - 1];
        const int level = topLevel_ - depth_ + 1;
        if (level == tileLevel) {
            task.end = task.squares.size();
            const std::span<Node> middles = firstOf(joined_, task.end);
            leaves_.step(forest_, task.squares, leap_.from, 1 << std::min(leap_.exponent, level - 2),
                         middles);
            remember(task, middles);
        } else if (task.stage == Stage::fresh) {
            split(task);
        } else if (task.stage == Stage::halfWay) {
            regroup(task, level);
        } else {
            finish(task);
        }
        effort += 1 + task.end - task.first;
    }
}

void Futures::split(Task& task) {
    task.end = std::min(task.first + mostInHand, task.squares.size());
    const auto squares = std::span(task.squares).subspan(task.first, task.end - task.first);
    const std::size_t count = squares.size();
    // The four quarters of each are nodes already. The five squares between them come after all of those.
    task.parts.resize(9 * count);
    for (auto part = task.parts.begin(); const Node square : squares)
        for (const Node quarter : forest_.quartersOf(square)) {
            __builtin_prefetch(&forest_.quartersOf(*part++ = quarter));
            __builtin_prefetch(&known_[Forest::indexOf(quarter)]);
        }
    const std::span<Quarters> between = firstOf(groups_, 5 * count);
    for (std::size_t index = 0; index < count; ++index) {
        const auto quarter = [&](int which) { return forest_.quartersOf(task.parts[4 * index + which]); };
        const Quarters a = quarter(0);
        const Quarters b = quarter(1);
        const Quarters c = quarter(2);
        const Quarters d = quarter(3);
        between[5 * index] = {a[1], b[0], a[3], b[2]};
        between[5 * index + 1] = {a[2], a[3], c[0], c[1]};
        between[5 * index + 2] = {a[3], b[2], c[1], d[0]};
        between[5 * index + 3] = {b[2], b[3], d[0], d[1]};
        between[5 * index + 4] = {c[1], d[0], c[3], d[2]};
    }
    forest_.joinAll(between, std::span(task.parts).subspan(4 * count), &known_[0]);
    task.stage = Stage::halfWay;
    require(task.parts);
}

void Futures::regroup(Task& task, int level) {
    const std::size_t count = task.end - task.first;
    const std::span<Quarters> fours = firstOf(groups_, 4 * count);
    for (std::size_t index = 0; index < count; ++index) {
        const auto corner = [&](int which) { return futureOf(task.parts[4 * index + which]); };
        const auto between = [&](int which) { return futureOf(task.parts[4 * count + 5 * index + which]); };
        const Node north = between(0);
        const Node west = between(1);
        const Node middle = between(2);
        const Node east = between(3);
        const Node south = between(4);
        fours[4 * index] = {corner(0), north, west, middle};
        fours[4 * index + 1] = {north, corner(1), middle, east};
        fours[4 * index + 2] = {west, middle, corner(2), south};
        fours[4 * index + 3] = {middle, east, south, corner(3)};
    }
    task.parts.resize(4 * count);
    if (leap_.exponent >= level - 2) {
        forest_.joinAll(fours, task.parts, &known_[0]);
        task.stage = Stage::allTheWay;
        return require(task.parts);
    }

    if (level - 2 == Forest::leafLevel) {
        const std::span<Forest::Row> rows = firstOf(rows_, fours.size() * forest_.rowsPerLeaf());
        for (std::size_t index = 0; index < fours.size(); ++index)
            middleOf(forest_, fours[index], &rows[index * forest_.rowsPerLeaf()]);
        forest_.leavesOf(rows.data(), task.parts);
    } else {
        for (Quarters& four : fours) four = middleOf(forest_, four);
        forest_.joinAll(fours, task.parts);
    }
    for (std::size_t index = 0; index < count; ++index)
        std::copy_n(&task.parts[4 * index], 4, fours[index].begin());
    const std::span<Node> futures = firstOf(joined_, count);
    forest_.joinAll(fours.first(count), futures);
    remember(task, futures);
}

void Futures::finish(Task& task) {
    const std::span<Quarters> groups = firstOf(groups_, task.end - task.first);
    for (auto part = task.parts.begin(); Quarters & group : groups)
        for (Node& quarter : group) quarter = futureOf(*part++);
    const std::span<Node> futures = firstOf(joined_, groups.size());
    forest_.joinAll(groups, futures);
    remember(task, futures);
}

void Futures::remember(Task& task, std::span<const Node> futures) {
    for (const Node future : futures) known_[Forest::indexOf(task.squares[task.first++])].future = future;
    task.stage = Stage::fresh;
    if (task.first == task.squares.size()) --depth_;
}

double Futures::progress() const {
    double done = 0;
    for (int depth = depth_ - 1; depth >= 0; --depth) {
        const Task& task = tasks_[depth];
        const bool halves = leap_.exponent >= topLevel_ - depth - 2;
        const double ofHand = task.stage == Stage::fresh     ? 0
                              : !halves                      ? done
                              : task.stage == Stage::halfWay ? done / 2
                                                             : (1 + done) / 2;
        done = (static_cast<double>(task.first) + ofHand * static_cast<double>(task.end - task.first)) /
               static_cast<double>(task.squares.size());
    }
    return done;
}

void Futures::collect(std::span<Node> roots, Keeping keeping) {
    known_.growTo(forest_.branchCount());
    const auto stack = std::span(tasks_).first(depth_);
    // A square that is waiting its turn may still have the future of some other leap.
    for (const Task& task : stack)
        for (const Node square : std::span(task.squares).subspan(task.first))
            known_[Forest::indexOf(square)].future = Node::empty;

    Forest::Survivors survivors(forest_);
    const auto keep = [&](const auto& self, Node node) -> void {
        if (survivors.has(node)) return;
        survivors.add(node);
        if (Forest::isLeaf(node)) return;
        for (const Node quarter : forest_.quartersOf(node)) self(self, quarter);
        if (keeping == Keeping::futures) self(self, futureOf(node));
    };
    for (const Node root : roots) keep(keep, root);
    for (Task& task : stack) {
        if (task.stage == Stage::fresh) task.parts.clear();
        for (const Node node : joined({task.squares, task.parts})) {
            keep(keep, node);
            keep(keep, futureOf(node));
        }
    }

    const std::size_t count = forest_.branchCount();
    forest_.keepOnly(survivors);
    std::size_t kept = 0;
    for (std::uint32_t place = 0; place < count; ++place) {
        if (!survivors.has(Node{place})) continue;
        const auto [future, stamp] = known_[place];
        known_[kept++] = survivors.has(future) ? Known{survivors.renumbered(future), stamp} : Known{};
    }
    known_.shrinkTo(kept);
    for (Node& root : roots) root = survivors.renumbered(root);
    for (Task& task : stack)
        for (auto* list : {&task.squares, &task.parts})
            for (Node& node : *list) node = survivors.renumbered(node);
}

}  // namespace lifescope
