#include "tools/process.hpp"

#include "shared-tables/error.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

namespace nanocoat {
namespace {

std::vector<char *> argv_of(std::vector<std::string> &command) {
    std::vector<char *> argv;
    argv.reserve(command.size() + 1);
    for (std::string &word : command)
        argv.push_back(word.data());
    argv.push_back(nullptr);
    return argv;
}

/// Takes over the actions. Gives nothing if a signal ends the program.
std::optional<int> run(std::vector<std::string> &command, posix_spawn_file_actions_t &actions) {
    pid_t child = 0;
    const int error = posix_spawnp(&child, command[0].c_str(), &actions, nullptr, argv_of(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        fail("{}: cannot run: {}", command[0], std::strerror(error));
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

} // namespace

bool run_logged(std::vector<std::string> command, const fs::path &log) {
    constexpr mode_t read_and_write = 0666;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Standard input is for the program that `nanocoat run` starts afterwards.
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     read_and_write);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    return run(command, actions) == 0;
}

std::optional<int> run_attached(std::vector<std::string> command) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    return run(command, actions);
}

void become(std::vector<std::string> command) {
    execvp(command[0].c_str(), argv_of(command).data());
    fail("{}: cannot run: {}", command[0], std::strerror(errno));
}

} // namespace nanocoat
