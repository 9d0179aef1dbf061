#include "platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

// POSIX leaves this to the program, though some systems declare it.
// NOLINTNEXTLINE(readability-redundant-declaration)
extern "C" char** environ;

namespace lifescope {

Process::Process(std::vector<std::string> arguments) : messages_(std::tmpfile(), std::fclose) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    std::array<int, 2> ends{};
    if (!messages_ || pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    // A child that held the writing end would wait for the end of its input for ever.
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(messages_.get()), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(messages_.get()), STDERR_FILENO);
    // The terminal signals only its own process group.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int error = posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0) {
        close(ends[1]);
        throw std::system_error(error, std::generic_category());
    }
    input_ = Descriptor{ends[1]};
    id_ = id;
}

Process::~Process() {
    if (!id_) return;
    kill(*id_, SIGKILL);
    close(static_cast<int>(input_));
    waitpid(*id_, nullptr, 0);
}

Process::Ending Process::wait() {
    close(static_cast<int>(std::exchange(input_, Descriptor::none)));
    int status = 0;
    while (waitpid(*id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_.reset();
    std::string messages(2000, '\0');
    std::rewind(messages_.get());
    messages.resize(std::fread(messages.data(), 1, messages.size(), messages_.get()));
    return {status == 0, messages};
}

}  // namespace lifescope
