#include "simulation/simulation.hpp"

namespace lifescope {

Simulation::Simulation(EngineSource& engines, World world, SimulationOptions options)
    : options_(std::move(options)),
      world_(engines, mainThread_, inbox_, std::move(world), options_),
      latest_(std::make_shared<const Frame>(frameMaker_.outline())),
      thread_(std::bind_front(&Simulation::serve, this)) {}

Simulation::~Simulation() {
    {
        const std::lock_guard lock(mutex_);
        for (const Job& job : jobs_) job.ticket.cancel();
        idleWork_.request_stop();
    }
    thread_.request_stop();
    mainThread_.serveUntil([this] { return stopped_.load(); }, forever);
}

Ticket Simulation::post(Command command) {
    ++commandsPosted_;
    const std::lock_guard lock(mutex_);
    jobs_.push_back({std::move(command), {}});
    idleWork_.request_stop();
    changed_.notify_one();
    return jobs_.back().ticket;
}

bool Simulation::await(const Ticket& ticket, Seconds patience) {
    return mainThread_.serveUntil([&] { return ticket.done(); }, patience);
}

void Simulation::setPace(const Pace& pace) {
    const std::lock_guard lock(mutex_);
    pace_ = pace;
}

Pace Simulation::pace() const {
    const std::lock_guard lock(mutex_);
    return pace_;
}

std::optional<Activity> Simulation::activity() const {
    const std::lock_guard lock(mutex_);
    const bool noticeable = busyFor_ && busyFor_->elapsed() >= Seconds{0.2} && !activity_.label.empty();
    if (!noticeable) return std::nullopt;
    Activity activity = activity_;
    if (const Seconds age = activityAge_.elapsed(); age > Seconds{0.5} && activity.fraction > 0)
        activity.timeLeft = age * (1 - activity.fraction) / activity.fraction;
    return activity;
}

std::shared_ptr<const Frame> Simulation::frame(const FrameRequest& request, Seconds patience) {
    const std::uint64_t number = ++requestsMade_;
    std::unique_lock lock(mutex_);
    Request merged{request, number};
    if (request_) {
        // An earlier one has yet to be taken up, and must not be starved by the ones that follow it.
        merged.wishes.views.merge(request_->wishes.views);
        merged.wishes.extent = std::max(request.extent, request_->wishes.extent);
        merged.wishes.budget = std::max(request.budget, request_->wishes.budget);
        merged.age = request_->age;
    }
    request_ = std::move(merged);
    if (request.elapsed && pace_.running) elapsed_ = elapsed_.value_or(Seconds{}) + *request.elapsed;
    lock.unlock();
    changed_.notify_one();
    mainThread_.serveUntil([&] { return requestAnswered_ == number; }, patience);

    lock.lock();
    std::vector<Answer> answers = std::exchange(answers_, {});
    lock.unlock();
    latestIsFinal_ = false;
    for (Answer& answer : answers) {
        // Images are passed on from frame to frame here, so that they end on this thread.
        for (const auto& [id, old] : latest_->views) {
            RenderedView& view = answer.frame.views.try_emplace(id, old).first->second;
            if (!view.image) view.image = old.image;
        }
        latest_ = std::make_shared<const Frame>(std::move(answer.frame));
        latestIsFinal_ = answer.request == number && !answer.amidWork;
        commandsShown_ = answer.commandsDone;
    }
    return latest_;
}

void Simulation::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto hasWork = [this] {
        return !jobs_.empty() || request_ || (sliceBetweenFrames_ > Seconds{} && player_.owes());
    };
    while (changed_.wait(lock, stop, hasWork) && !stop.stop_requested()) {
        // It stays in the queue until it is done, where it can be cancelled.
        const Job* job = jobs_.empty() ? nullptr : &jobs_.front();
        lock.unlock();
        job != nullptr ? carryOut(*job) : takeTurn();
        lock.lock();
        if (jobs_.empty()) busyFor_.reset();
    }
    lock.unlock();
    stopped_ = true;
    mainThread_.wake();
}

Progress Simulation::progressFor(std::stop_token stop) {
    return Progress(std::move(stop), [this](const Activity& activity) { hear(activity); });
}

void Simulation::carryOut(const Job& job) {
    sliceBetweenFrames_ = {};
    player_.follow(pace());
    const auto ticket = job.ticket.state_;
    ticket->outcome = runner_.run(job.command, progressFor(ticket->stop.get_token()));
    ++commandsDone_;
    {
        const std::lock_guard lock(mutex_);
        jobs_.pop_front();
        activity_ = {};
    }
    ticket->done = true;
    mainThread_.wake();
}

void Simulation::hear(const Activity& activity) {
    std::unique_lock lock(mutex_);
    if (!busyFor_) busyFor_.emplace();
    if (!activity.label.empty() || jobs_.empty())
        if (std::exchange(activity_, activity).label != activity.label) activityAge_ = {};
    if (!request_ || request_->age.elapsed() < request_->wishes.budget) return;
    const Request request = *std::exchange(request_, std::nullopt);
    lock.unlock();
    publish(frameMaker_.makeMeanwhile(request.wishes), request, true);
}

void Simulation::play(const std::function<void()>& work) {
    const auto failure = failureOf([&] {
        try {
            work();
        } catch (const Cancelled&) {
            // A checkpoint has given way.
        }
    });
    if (!failure) return;
    inbox_.add({*failure, Message::Kind::refusal});
    std::unique_lock lock(mutex_);
    pace_.running = false;
    player_.follow(pace_);
}

void Simulation::takeTurn() {
    std::unique_lock lock(mutex_);
    if (!jobs_.empty()) return;
    if (idleWork_.stop_requested()) idleWork_ = {};
    const Progress progress = progressFor(idleWork_.get_token());
    const bool running = pace_.running;
    lock.unlock();
    // Before stepping, so that reading a device has none of this frame's work to wait for.
    if (running) play([&] { world_.tendCheckpoints(progress); });

    lock.lock();
    if (!jobs_.empty()) return;
    const std::optional<Request> request = std::exchange(request_, std::nullopt);
    player_.follow(pace_);
    // What a command did is shown before the world runs on from it.
    const bool mayPlay = leapsShown_ == world_.revision().leaps;
    if (!pace_.running) elapsed_.reset();
    if (request && elapsed_ && mayPlay) player_.tick(*std::exchange(elapsed_, std::nullopt));
    const bool tickWaiting = elapsed_.has_value();
    lock.unlock();

    // A GPU steps only within a frame, by its own clock. The processor may have been at it since the request.
    Seconds budget = request ? request->wishes.budget : sliceBetweenFrames_;
    if (request && !world_.onDevice()) budget = std::max(budget - request->age.elapsed(), budget / 8);
    if (mayPlay) play([&] { player_.play(budget, progress); });
    if (!mayPlay || world_.onDevice()) sliceBetweenFrames_ = {};
    if (!request) return;

    std::optional<Frame> frame;
    if (const auto failure = failureOf([&] { frame = frameMaker_.make(request->wishes, progress); })) {
        inbox_.add({*failure, Message::Kind::refusal});
        frame = frameMaker_.outline();
    }
    frame->behind |= tickWaiting;
    publish(std::move(*frame), *request, false);
}

void Simulation::publish(Frame frame, const Request& request, bool amidWork) {
    if (!frame.views.empty() || commandsDone_ == 0) leapsShown_ = frame.revision.leaps;
    if (!amidWork) {
        // A frame with no picture is asked for in order to aim one, so the world waits for that.
        const bool runsOn = !frame.views.empty() && !world_.onDevice();
        const Seconds budget = request.wishes.budget > Seconds{} ? request.wishes.budget : options_.slice();
        sliceBetweenFrames_ = runsOn ? std::min(budget, options_.slice()) : Seconds{};
    }
    {
        const std::lock_guard lock(mutex_);
        answers_.push_back({std::move(frame), request.number, commandsDone_, amidWork});
    }
    requestAnswered_ = std::max(requestAnswered_.load(), request.number);
    mainThread_.wake();
}

}  // namespace lifescope
